#pragma once

#include "base/units.hpp"
#include "platform/roles.hpp"
#include "sim/strategy/splitter.hpp"

namespace loadstone {

using SplitSituation = SplitterContext;

}  // namespace loadstone
