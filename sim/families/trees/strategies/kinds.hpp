#pragma once

#include "sim/families/trees/strategies/balancer.hpp"
#include "sim/strategy/kind.hpp"

// Strategies with no master to decide: each PE has a Balancer of its own.

namespace loadstone {

StrategyKind<Balancing> scatter_kind();
StrategyKind<Balancing> random_allocation_kind();
StrategyKind<Balancing> acwn_kind();
StrategyKind<Balancing> work_stealing_kind();

}  // namespace loadstone
