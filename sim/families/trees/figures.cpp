#include "sim/families/trees/figures.hpp"

#include <algorithm>

#include "sim/families/trees/workloads/tree_workload.hpp"
#include "sim/metrics/lower_bound.hpp"

namespace loadstone {

void measure_tree(const Timeline& timeline, const RunEnvironment& /*environment*/, Result& result) {
    result.figures.set(figure::answer, timeline.log_as<TreeLog>().answer);
}

std::optional<Seconds> tree_lower_bound(const Timeline& timeline, const RunEnvironment& environment) {
    const std::optional<Seconds> of_work = work_lower_bound(timeline, environment);
    if (!timeline.execution_time() || of_work.value_or(0) == 0) return of_work;
    return std::max(*of_work, environment.workload_as<TreeWorkload>().longest_chain() /
                                  highest_speed(environment, timeline.length));
}

}  // namespace loadstone
