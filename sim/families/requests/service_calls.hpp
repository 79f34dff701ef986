#pragma once

#include <vector>

#include "sim/settings/parameter.hpp"

namespace loadstone {

/// Calls of one service. Request k is made at k·interval.
struct ServiceCalls {
    Seconds interval;
    Value offered_by;  ///< Hosts' names and patterns; null for all
    Value misreport;   ///< A factor for each name or pattern, or null
};

/// Keys of a `requests` workload that a strategy may set too.
Parameter services_parameter();
Parameter misreport_parameter();
/// The hosts' names and patterns in the checked settings of a `requests` workload.
std::vector<Value> hosts_named_by_requests(const Value& settings);

}  // namespace loadstone
