#pragma once

#include <cstddef>
#include <vector>

#include "sim/base/units.hpp"

namespace loadstone {

/// A divisible load that is computed again and again. Item i of iteration k is task k·items + i.
struct DivisibleLoad {
    std::size_t items;
    std::vector<double> cost;  ///< Of n items, by rising power of n; the last is not 0 unless it is the only one
    Bytes input_bytes;         ///< For each item
    Bytes output_bytes;

    [[nodiscard]] Flops cost_of(double share) const;
};

}  // namespace loadstone
