#pragma once

#include "sim/runner/warm_process.hpp"

namespace loadstone {

/// Checks the host and link names and the routes against the platform that `process` holds. The scenario gets the
/// warnings.
void check_cluster(const ClusterSpec& cluster, WarmProcess& process, const Scenario& scenario, Problems& problems);

}  // namespace loadstone
