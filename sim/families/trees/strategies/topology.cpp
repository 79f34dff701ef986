#include "sim/families/trees/strategies/topology.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace loadstone {

Neighbourhood neighbourhood(std::string_view topology, PeId self, PeId count) {
    Neighbourhood found{{}, 1};
    std::vector<PeId>& near = found.neighbours;
    if (topology == "hypercube") {
        for (PeId bit = 1; bit < count; bit *= 2) near.push_back(self ^ bit);
        found.diameter = near.size();
    } else if (topology == "ring") {
        near = {(self + 1) % count, (self + count - 1) % count};
        found.diameter = count / 2;
    } else if (topology == "mesh") {
        const auto columns = static_cast<PeId>(std::ceil(std::sqrt(count)));
        near = {self + columns};
        if (self >= columns) near.push_back(self - columns);
        if (self % columns > 0) near.push_back(self - 1);
        if (self % columns < columns - 1) near.push_back(self + 1);
        found.diameter = (count - 1) / columns + columns - 1;
    } else {
        near.resize(count);
        std::iota(near.begin(), near.end(), 0);
    }
    std::erase_if(near, [&](PeId other) { return other >= count || other == self; });
    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    return found;
}

}  // namespace loadstone
