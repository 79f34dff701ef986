#pragma once

#include <string>

#include "sim/scenario/point.hpp"

namespace loadstone {

/// Each host with its speed, cores, role, and the profiles and load that act on it.
std::string host_table(const ClusterSpec& cluster, const Inventory& inventory);

}  // namespace loadstone
