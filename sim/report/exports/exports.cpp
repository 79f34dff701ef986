#include "sim/report/exports/exports.hpp"

#include <algorithm>
#include <iterator>

#include "sim/family/families.hpp"

namespace loadstone {

std::vector<ExportFormat> export_formats() {
    std::vector<ExportFormat> formats{{"tasks", export_extensions[0], tasks_csv},
                                      {"perfetto", export_extensions[1], chrome_trace},
                                      {"paje", export_extensions[2], paje_trace}};
    for (const WorkFamily& family : families()) std::ranges::copy(family.exports, std::back_inserter(formats));
    return formats;
}

std::vector<LaneActivity> activities_of(const Timeline& timeline) {
    std::vector<LaneActivity> steps;
    steps.reserve(timeline.computations.size());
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
    names.reserve(record.result.workers.size());
    for (const WorkerResult& worker : record.result.workers) names.push_back(worker.name);
    const std::string& master = record.result.trace.value().master;
    if (master.empty()) return names;
    names.push_back(master == "master" && std::ranges::count(names, master) == 0 ? master : "master on " + master);
    return names;
}

}  // namespace loadstone
