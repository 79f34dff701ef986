#pragma once

#include "sim/families/tasks/strategies/planned/plan.hpp"
#include "strategy/strategy.hpp"

namespace loadstone {

using v0_1::planned_strategy;

inline StrategyKinds::Entry static_strategy() { return v0_1::built_in_strategy("static"); }
inline StrategyKinds::Entry cyclic_strategy() { return v0_1::built_in_strategy("cyclic"); }
inline StrategyKinds::Entry fixed_distribution_strategy() { return v0_1::built_in_strategy("fixed-distribution"); }

}  // namespace loadstone
