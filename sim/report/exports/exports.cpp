#include "report/exports/exports.hpp"

#include <algorithm>

namespace loadstone {

std::vector<Stint> stints_of(const Timeline& timeline) {
    std::vector<Stint> stints;
    for (const Computation& computation : timeline.computations) {
        stints.push_back({timeline.chunks[computation.chunk].worker, activity_of(timeline, computation),
                          computation.start, computation.end, &computation});
    }
    for (const Span& span : timeline.spans) {
        if (span.end > span.start) stints.push_back({span.lane, activity_of(span.kind), span.start, span.end, nullptr});
    }
    std::ranges::stable_sort(stints, {}, [](const Stint& stint) { return std::pair(stint.start, stint.end); });
    return stints;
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
