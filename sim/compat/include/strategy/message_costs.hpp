#pragma once

#include "base/units.hpp"
#include "sim/strategy/message_costs.hpp"
