#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "sim/families/tasks/workloads/image.hpp"
#include "sim/settings/inputs.hpp"

namespace loadstone {

/// How the work of rendering is spread over an image: a grid of relative costs, top row first.
struct CostMap {
    Extent cells;
    std::vector<double> costs;
};

/// From a PGM image (plain or raw; brighter is costlier) or a table of numbers. `file` is for messages.
CostMap parse_cost_map(std::string_view bytes, const std::string& file, Inputs& inputs);

/// The cost of each block, row by row, with the map stretched over the image and each cell spread evenly over what it
/// covers. Blocks at the right and bottom edges may be smaller.
std::vector<double> block_costs(const CostMap& map, Extent image, Extent block);

/// How many blocks there are across and down.
Extent block_grid(Extent image, Extent block);

}  // namespace loadstone
