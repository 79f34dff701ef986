#pragma once

#include <string_view>

#include "sim/base/problem.hpp"

namespace loadstone {

/// What SimGrid builds for a torus, fat tree or dragonfly. The counts may be too large for an integer.
struct TopologySize {
    double hosts = 1;
    double switches = 0;
    double cables = 0;        ///< A full-duplex one is two links
    double search_steps = 0;  ///< To wire it, and to find a route to each host
};

/// For a `<cluster>`'s `topology` and `topo_parameters`. Throws if SimGrid would misread them, or crash on them.
TopologySize topology_size(std::string_view topology, std::string_view parameters, const SourceLocation& place);

}  // namespace loadstone
