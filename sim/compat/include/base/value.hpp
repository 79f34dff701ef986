#pragma once

#include "base/problem.hpp"
#include "base/units.hpp"
#include "sim/settings/value.hpp"
