#pragma once

#include "base/parameter.hpp"
#include "sim/families/tasks/strategies/forecasting.hpp"
#include "strategy/scheduler.hpp"
