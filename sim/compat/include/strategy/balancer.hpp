#pragma once

#include "base/random.hpp"
#include "base/units.hpp"
#include "platform/roles.hpp"
#include "sim/strategy/balancer.hpp"

namespace loadstone {

using PeSituation = PeContext;
using OwnPe = LocalPe;

}  // namespace loadstone
