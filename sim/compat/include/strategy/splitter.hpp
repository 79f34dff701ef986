#pragma once

#include "base/units.hpp"
#include "platform/roles.hpp"
#include "sim/families/iterative/strategies/splitter.hpp"

namespace loadstone {

using SplitSituation = SplitterContext;

}  // namespace loadstone
