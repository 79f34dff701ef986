#pragma once

#include <optional>

#include "sim/metrics/result.hpp"

namespace loadstone {

/// When the workers' capacity together covers the work. `never` if it does not within `most_steps` changes of load.
Seconds time_to_cover_work(const RunEnvironment& environment, std::size_t most_steps);

/// The later of that time and the first time by which one worker could have done the largest task.
/// With no `execution_time` to show that the work can be done, the search gives up after a while, and finds nothing.
std::optional<Seconds> lower_bound(const RunEnvironment& environment, std::optional<Seconds> execution_time);

/// Of any worker until then, in flop/s. A profile may make a host faster than its benchmark.
double highest_speed(const RunEnvironment& environment, Seconds until);

}  // namespace loadstone
