#pragma once

#include "sim/families/requests/strategies/parts.hpp"

namespace loadstone {

StrategyKind<Discovery> central_agent_kind();
StrategyKind<Discovery> multicast_discovery_kind();
StrategyKind<Discovery> first_reply_kind();
StrategyKind<Discovery> supernodes_kind();

}  // namespace loadstone
