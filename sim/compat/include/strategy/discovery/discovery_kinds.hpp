#pragma once

#include "sim/strategy/discovery/discovery_kinds.hpp"
#include "strategy/strategy.hpp"
