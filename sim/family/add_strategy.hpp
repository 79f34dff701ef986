#pragma once

#include "sim/strategy/kind.hpp"

namespace loadstone {

/// Adds a kind to the family whose type of strategy it builds. It replaces one of the same name.
/// Call it before the first scenario is read.
void add_strategy(AnyStrategyKind kind);

}  // namespace loadstone
