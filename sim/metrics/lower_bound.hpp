#pragma once

#include <optional>

#include "sim/metrics/run_environment.hpp"

namespace loadstone {

/// When the workers' capacity together covers the work. `never` if it does not within `most_steps` changes of load.
Seconds time_to_cover_work(const RunEnvironment& environment, std::size_t most_steps);

/// The later of that time and the first time by which one worker could have done the largest task.
/// Unless the run finished, which shows that the work can be done, the search gives up after a while, and finds
/// nothing.
std::optional<Seconds> work_lower_bound(const Timeline& timeline, const RunEnvironment& environment);

/// Of any worker until then, in flop/s. A profile may make a host faster than its benchmark.
double highest_speed(const RunEnvironment& environment, Seconds until);

}  // namespace loadstone
