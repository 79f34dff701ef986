#pragma once

#include "sim/families/iterative/strategies/model_splitter.hpp"

namespace loadstone {

StrategyKind<Splitting> equal_split_kind();
StrategyKind<Splitting> benchmark_split_kind();
StrategyKind<Splitting> polynomial_kind();
StrategyKind<Splitting> feedback_kind();
StrategyKind<Splitting> multi_round_kind();

}  // namespace loadstone
