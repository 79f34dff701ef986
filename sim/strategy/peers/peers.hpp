#pragma once

#include "sim/strategy/strategy.hpp"

// Strategies with no master to decide: each PE has a Balancer of its own.

namespace loadstone {

StrategyKinds::Entry scatter_strategy();
StrategyKinds::Entry random_allocation_strategy();
StrategyKinds::Entry acwn_strategy();
StrategyKinds::Entry work_stealing_strategy();

}  // namespace loadstone
