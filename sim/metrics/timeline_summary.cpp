#include "sim/metrics/timeline_summary.hpp"

#include <algorithm>

#include "sim/base/division.hpp"
#include "sim/metrics/result.hpp"

namespace loadstone {

TimelineSummary summarise_timeline(const Timeline& timeline, const RunEnvironment& environment,
                                   const RouteStates& routes, std::size_t marks) {
    TimelineSummary summary{timeline.length, timeline.status, timeline.planned_ahead,
                            gantt_rows(timeline, environment, routes, marks)};

    summary.multicast_copies = timeline.multicast_copies;
    const std::size_t most_chunks = std::clamp<std::size_t>(marks / 8, 50, 400);
    summary.chunk_stride = std::max<std::size_t>(1, divide_up(timeline.chunks.size(), most_chunks));
    for (ChunkId chunk = 0; chunk < timeline.chunks.size(); chunk += summary.chunk_stride)
        summary.chunks.push_back({timeline.chunks[chunk].assigned, timeline.chunks[chunk].size()});
    return summary;
}

}  // namespace loadstone
