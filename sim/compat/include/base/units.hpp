#pragma once

#include "sim/base/units.hpp"
