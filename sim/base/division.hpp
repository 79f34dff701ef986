#pragma once

#include <cstddef>
#include <vector>

namespace loadstone {

constexpr std::size_t divide_up(std::size_t dividend, std::size_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

/// Whole numbers in proportion to the weights that add up to `total`, by largest remainders. Of equal remainders the
/// first wins. Some weight must be above 0.
std::vector<std::size_t> apportion(std::size_t total, const std::vector<double>& weights);

}  // namespace loadstone
