#pragma once

#include <string>
#include <vector>

#include "sim/settings/inputs.hpp"
#include "sim/strategy/strategy.hpp"

// Which strategies go with which workloads.

namespace loadstone {

/// The protocol that a workload, as written or checked, is made for. Independent tasks also take some strategies of
/// PEs.
Protocol protocol_for(const Value& workload);

/// Throws unless the strategy can run its own workload, and that can be compared with the scenario's.
void check_fit(const Strategy& strategy, const Value& settings, Protocol own, Protocol of_scenario);

/// The kind of one that needs no parameters.
std::string some_strategy_for(Protocol protocol);

/// The fields that such a workload adds to a record.
std::vector<std::string> fields_of(Protocol protocol);

/// Of settings that are valid, but may not do what the user expects. `workload` is the strategy's own, checked.
void warn_of_surprises(const Value& strategy, const Value& workload, const Value& scenario, Inputs& inputs);

}  // namespace loadstone
