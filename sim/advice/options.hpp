#pragma once

#include <vector>

#include "sim/advice/option.hpp"
#include "sim/platform/roles.hpp"

// What there is to try. Some of it may not suit the scenario.

namespace loadstone {

/// Every kind with its defaults, and the variants that the families suggest.
std::vector<Option> first_options();
/// Those, with this one's placement and the choices of its that help any strategy alike.
std::vector<Option> with_other_strategies(const Option& option);

/// With one parameter changed. `run_length` gives timeouts their scale; it is 0 if they are of no use.
std::vector<Option> with_other_parameters(const Option& option, Seconds run_length);

/// With the master on another host, or working. The roles are the scenario's own.
std::vector<Option> with_other_masters(const Option& option, const RoleSettings& settings, const Inventory& inventory);
std::vector<Option> with_other_worker_counts(const Option& option, const RoleSettings& settings,
                                             const Inventory& inventory);

}  // namespace loadstone
