#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/platform/platform.hpp"

// What a platform's XML says of its zones, and SimGrid does not tell once it has loaded them.

namespace loadstone {

struct WifiZone {
    std::string link;
    double first_rate;  ///< Bytes a second
    std::vector<std::string> hosts;
};

std::vector<WifiZone> wifi_zones(const Platform& platform);

/// The hosts that lack what their zone's routing needs, each with the refusal for a scenario that uses it. SimGrid
/// would give such a host a connection of endless speed, or abort.
std::map<std::string, Problem> unconnected_hosts(const Platform& platform);

}  // namespace loadstone
