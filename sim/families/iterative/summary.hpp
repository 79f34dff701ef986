#pragma once

#include <optional>
#include <vector>

#include "sim/metrics/timeline_summary.hpp"

namespace loadstone {

/// With a figure for each row of workers.
struct IterationSummary {
    std::size_t number;
    Seconds time;
    std::vector<double> shares;     ///< The mean worker's items
    std::vector<Seconds> finishes;  ///< The last one's, from the iteration's start; 0 with no share
};

/// Adds the iterations that ended, or evenly spaced ones of them.
void summarise_iterative(const FinishedRun& run, TimelineSummary& summary);
/// Empty if it has none, or none that can be drawn.
std::vector<IterationSummary> iterations_in(const TimelineSummary& summary);
bool has_sound_iterations(const TimelineSummary& summary);

}  // namespace loadstone
