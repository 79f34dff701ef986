#pragma once

#include "sim/family/families.hpp"

namespace loadstone {

/// Throws unless the strategy can run its own workload, and that can be compared with the scenario's.
void check_fit(const AnyStrategy& strategy, const Value& settings, const WorkFamily& own,
               const WorkFamily& of_scenario);

}  // namespace loadstone
