#pragma once

#include <optional>

#include "sim/metrics/result.hpp"

namespace loadstone {

namespace figure {

inline constexpr Figure answer{"answer", Figure::Unit::number, "What the tasks' replies combine to."};

}  // namespace figure

struct TreeLog {
    std::optional<double> answer;
};

void measure_tree(const Timeline& timeline, const RunEnvironment& environment, Result& result);
/// For a run that finished, also the longest chain of tasks at the highest speed that any PE had.
std::optional<Seconds> tree_lower_bound(const Timeline& timeline, const RunEnvironment& environment);

}  // namespace loadstone
