#pragma once

#include "base/units.hpp"
#include "platform/platform.hpp"
#include "sim/strategy/communication.hpp"
#include "strategy/message_costs.hpp"
