#pragma once

#include "base/random.hpp"
#include "base/units.hpp"
#include "platform/roles.hpp"
#include "sim/families/trees/strategies/balancer.hpp"

namespace loadstone {

using PeSituation = PeContext;
using OwnPe = LocalPe;

}  // namespace loadstone
