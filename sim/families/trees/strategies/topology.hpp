#pragma once

#include <string_view>
#include <vector>

#include "sim/families/trees/strategies/balancer.hpp"

namespace loadstone {

/// A PE's place in a logical topology, which need not be the platform's.
struct Neighbourhood {
    std::vector<PeId> neighbours;  ///< In order
    std::size_t diameter;
};

/// For `hypercube`, `ring`, `mesh` or `complete`, of any number of PEs. A hypercube then lacks its last corners, and a
/// mesh, which is as square as can be, the end of its last row.
Neighbourhood neighbourhood(std::string_view topology, PeId self, PeId count);

}  // namespace loadstone
