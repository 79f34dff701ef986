#pragma once

#include "base/units.hpp"
#include "sim/base/choice.hpp"
