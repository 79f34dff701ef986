#pragma once

#include <any>
#include <functional>

#include "sim/settings/parameter.hpp"

namespace loadstone {

using StrategyKinds = Registry<std::function<std::any(const Value& settings)>>;

/// Those of all the families.
StrategyKinds& strategy_kinds();

}  // namespace loadstone
