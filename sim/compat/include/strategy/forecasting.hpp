#pragma once

#include "base/parameter.hpp"
#include "sim/strategy/forecasting.hpp"
#include "strategy/scheduler.hpp"
