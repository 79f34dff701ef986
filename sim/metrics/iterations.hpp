#pragma once

#include <vector>

#include "sim/metrics/result.hpp"

// The figures of a divisible load.

namespace loadstone {

std::size_t iteration_of(const Chunk& chunk, const RunEnvironment& environment);
std::vector<IterationResult> iteration_results(const Timeline& timeline, const RunEnvironment& environment);
/// Over the iterations that ended.
std::optional<double> mean_finish_spread(const Timeline& timeline, const RunEnvironment& environment);

/// For a run that finished: the best split of each iteration in turn, with the future known and messages free. Where
/// the cost is not linear, more and smaller shares are less work; so it allows a client as many as any had in this run.
Seconds iterative_lower_bound(const Timeline& timeline, const RunEnvironment& environment);

}  // namespace loadstone
