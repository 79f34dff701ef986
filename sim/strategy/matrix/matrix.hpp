#pragma once

#include "sim/strategy/strategy.hpp"

// The algorithms of Piotrowski and Dandamudi, 1997, §3.

namespace loadstone {

/// A scenario passes it on to the workload.
Parameter grid_parameter();

StrategyKinds::Entry nls_strategy();
StrategyKinds::Entry send_strategy();
StrategyKinds::Entry broadcast_strategy();
StrategyKinds::Entry replicate_strategy();
StrategyKinds::Entry submatrix_strategy();
StrategyKinds::Entry cached_submatrix_strategy();

}  // namespace loadstone
