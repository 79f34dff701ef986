#include "sim/base/division.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <stdexcept>

namespace loadstone {

std::vector<std::size_t> apportion(std::size_t total, const std::vector<double>& weights) {
    const double all = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (!std::isfinite(all) || all <= 0 || std::ranges::min(weights) < 0)
        throw std::domain_error("shares need weights that are finite, not negative, and not all 0");
    std::vector<std::size_t> counts;
    std::vector<double> remainders;
    for (const double weight : weights) {
        const double quota = static_cast<double>(total) * weight / all;
        counts.push_back(static_cast<std::size_t>(quota));
        // Rounded, so that remainders which are equal on paper tie here too.
        remainders.push_back(std::round((quota - std::floor(quota)) * 1e9));
    }
    std::vector<std::size_t> by_remainder(weights.size());
    std::iota(by_remainder.begin(), by_remainder.end(), 0);
    std::ranges::stable_sort(by_remainder, std::greater(), [&](std::size_t i) { return remainders[i]; });
    const std::size_t left = total - std::accumulate(counts.begin(), counts.end(), std::size_t{0});
    for (std::size_t i = 0; i < left; ++i) ++counts[by_remainder[i]];
    return counts;
}

}  // namespace loadstone
