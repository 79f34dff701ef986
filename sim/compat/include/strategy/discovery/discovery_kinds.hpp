#pragma once

#include "sim/families/requests/strategies/parts.hpp"
#include "strategy/strategy.hpp"

namespace loadstone {

using v0_1::discovery_kind;
using v0_1::discovery_strategy;

inline StrategyKinds::Entry central_agent_strategy() { return v0_1::built_in_strategy("central-agent"); }
inline StrategyKinds::Entry multicast_discovery_strategy() { return v0_1::built_in_strategy("multicast-discovery"); }
inline StrategyKinds::Entry first_reply_strategy() { return v0_1::built_in_strategy("first-reply"); }
inline StrategyKinds::Entry supernodes_strategy() { return v0_1::built_in_strategy("supernodes"); }

}  // namespace loadstone
