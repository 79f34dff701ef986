#pragma once

#include "sim/strategy/iterative/iterative.hpp"
#include "strategy/iterative/time_model.hpp"
#include "strategy/strategy.hpp"
