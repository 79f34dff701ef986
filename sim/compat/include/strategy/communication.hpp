#pragma once

#include "base/units.hpp"
#include "platform/platform.hpp"
#include "sim/families/tasks/strategies/communication.hpp"
#include "strategy/message_costs.hpp"
