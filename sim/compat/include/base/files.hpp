#pragma once

#include "base/problem.hpp"
#include "sim/os/files.hpp"
