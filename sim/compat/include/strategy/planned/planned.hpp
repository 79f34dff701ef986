#pragma once

#include "sim/strategy/planned/planned.hpp"
#include "strategy/strategy.hpp"
