#include "sim/report/exports/exports.hpp"

#include <algorithm>

namespace loadstone {

std::vector<LaneActivity> activities_of(const Timeline& timeline) {
    std::vector<LaneActivity> steps;
    for (const Computation& computation : timeline.computations) {
        steps.push_back({timeline.chunks[computation.chunk].worker, activity_of(timeline, computation),
                          computation.start, computation.end, &computation});
    }
    for (const Span& span : timeline.spans) {
        if (span.end > span.start) steps.push_back({span.lane, activity_of(span.kind), span.start, span.end, nullptr});
    }
    std::ranges::stable_sort(steps, {}, [](const LaneActivity& step) { return std::pair(step.start, step.end); });
    return steps;
}

std::vector<std::string> lane_names(const Record& record) {
    std::vector<std::string> names;
    for (const WorkerResult& worker : record.result.workers) names.push_back(worker.name);
    const std::string& master = record.result.trace.value().master;
    if (master.empty()) return names;
    names.push_back(master == "master" && std::ranges::count(names, master) == 0 ? master : "master on " + master);
    return names;
}

}  // namespace loadstone
