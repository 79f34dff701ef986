#pragma once

#include "sim/strategy/strategy.hpp"

namespace loadstone {

/// Its candidates come from `strategies`, which need not be made yet.
StrategyKinds::Entry adaptive_strategy(const KindSet* strategies);

}  // namespace loadstone
