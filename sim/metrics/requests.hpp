#pragma once

#include "sim/metrics/result.hpp"

// The figures of requests.

namespace loadstone {

void measure_requests(const Timeline& timeline, RunFigures& figures);

/// For a run that finished, and the requests that it served: each from when it was made, at the best speed there was.
Seconds requests_lower_bound(const Timeline& timeline, const RunEnvironment& environment);

}  // namespace loadstone
