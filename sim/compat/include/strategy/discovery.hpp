#pragma once

#include "platform/roles.hpp"
#include "sim/families/requests/strategies/discovery.hpp"
#include "workload/workload.hpp"

namespace loadstone {

using Notice = DiscoveryMessage;
using OwnNode = LocalNode;
using OwnServer = LocalServer;
using OwnClient = LocalClient;
using GridSituation = DiscoveryContext;

}  // namespace loadstone
