#pragma once

#include <optional>
#include <vector>

#include "sim/families/requests/log.hpp"
#include "sim/metrics/timeline_summary.hpp"

namespace loadstone {

struct RequestSummary {
    std::size_t number;
    Seconds response;  ///< Or until it was given up
    std::size_t row;   ///< The row of the summary that served it; 0 if it failed
};

/// Adds the requests that ended, or evenly spaced ones of them, and the traffic.
void summarise_requests(const FinishedRun& run, TimelineSummary& summary);

// Empty if it has none, or none that can be drawn.
std::vector<RequestSummary> requests_in(const TimelineSummary& summary);
std::optional<Traffic> traffic_in(const TimelineSummary& summary);

bool has_sound_requests(const TimelineSummary& summary);

}  // namespace loadstone
