#pragma once

#include "base/division.hpp"
#include "sim/strategy/queue/queue.hpp"
#include "strategy/strategy.hpp"
