#pragma once

#include "sim/strategy/iterative/time_model.hpp"
#include "strategy/splitter.hpp"
