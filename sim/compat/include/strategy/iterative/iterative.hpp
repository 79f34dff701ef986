#pragma once

#include "sim/families/iterative/strategies/model_splitter.hpp"
#include "strategy/iterative/time_model.hpp"
#include "strategy/strategy.hpp"

namespace loadstone {

using v0_1::splitting_kind;
using v0_1::splitting_strategy;

inline StrategyKinds::Entry equal_split_strategy() { return v0_1::built_in_strategy("equal-split"); }
inline StrategyKinds::Entry benchmark_split_strategy() { return v0_1::built_in_strategy("benchmark-split"); }
inline StrategyKinds::Entry polynomial_strategy() { return v0_1::built_in_strategy("polynomial"); }
inline StrategyKinds::Entry feedback_strategy() { return v0_1::built_in_strategy("feedback"); }
inline StrategyKinds::Entry multi_round_strategy() { return v0_1::built_in_strategy("multi-round"); }

}  // namespace loadstone
