#pragma once

#include <string>
#include <vector>

#include "sim/settings/value.hpp"

namespace loadstone {

/// The names of checked strategies in the results: each one's `label`, or else its kind with the parameters that tell
/// two of a kind apart, as in `work-queue(prefetch=2)`. A swept parameter does not change a name from point to point.
std::vector<std::string> strategy_labels(const std::vector<Value>& strategies,
                                         const std::vector<std::string>& swept_paths);

}  // namespace loadstone
