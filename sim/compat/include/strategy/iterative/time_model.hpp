#pragma once

#include "sim/families/iterative/strategies/time_model.hpp"
#include "strategy/splitter.hpp"
