#pragma once

#include "base/files.hpp"
#include "base/problem.hpp"
#include "sim/settings/inputs.hpp"
