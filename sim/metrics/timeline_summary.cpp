#include "sim/metrics/timeline_summary.hpp"

#include <algorithm>

#include "sim/base/division.hpp"
#include "sim/metrics/result.hpp"
#include "sim/workload/cost_map.hpp"

namespace loadstone {
namespace {

BlockMap map_blocks(const Timeline& timeline, const RunEnvironment& environment, std::size_t marks) {
    BlockMap map{environment.workload.tiling.value()};
    const auto [image, block] = map.tiling;
    const Extent grid = block_grid(image, block);
    while (divide_up(grid.width, map.stride) * divide_up(grid.height, map.stride) >
           std::clamp<std::size_t>(2 * marks, 1024, 4096))
        ++map.stride;
    map.columns = divide_up(grid.width, map.stride);
    const std::size_t cells = map.columns * divide_up(grid.height, map.stride);
    const auto cell_of = [&](std::size_t task) {
        return task / grid.width / map.stride * map.columns + task % grid.width / map.stride;
    };

    map.costs.resize(cells);
    std::vector<double> pixels(cells);
    for (std::size_t task = 0; task < environment.workload.tasks.size(); ++task) {
        map.costs[cell_of(task)] += environment.workload.tasks[task].flops;
        pixels[cell_of(task)] +=
            static_cast<double>(std::min(block.width, image.width - task % grid.width * block.width) *
                                std::min(block.height, image.height - task / grid.width * block.height));
    }
    for (std::size_t cell = 0; cell < cells; ++cell) map.costs[cell] /= pixels[cell];

    map.rows.assign(cells, BlockMap::nobody);
    const std::size_t per_row = workers_per_row(environment.roles.workers.size(), marks);
    for (const Computation& computation : timeline.computations) {
        for (const TaskId task : computation.used ? timeline.tasks_of(computation) : std::span<const TaskId>()) {
            if (task / grid.width % map.stride != 0 || task % grid.width % map.stride != 0) continue;
            const std::size_t row = 1 + timeline.chunks[computation.chunk].worker / per_row;
            map.rows[cell_of(task)] = static_cast<std::int32_t>(row);
        }
    }
    return map;
}

Picture thumbnail(const Picture& picture) {
    constexpr std::size_t longest_side = 320;
    const std::size_t shrink = divide_up(std::max(picture.width, picture.height), longest_side);
    Picture small{divide_up(picture.width, shrink), divide_up(picture.height, shrink), {}};
    std::vector<std::size_t> sums(3 * small.width * small.height);
    std::vector<std::size_t> counts(sums.size());
    for (std::size_t i = 0; i < picture.rgb.size(); ++i) {
        const std::size_t pixel = i / 3;
        const std::size_t into =
            3 * (pixel / picture.width / shrink * small.width + pixel % picture.width / shrink) + i % 3;
        sums[into] += picture.rgb[i];
        ++counts[into];
    }
    for (std::size_t i = 0; i < sums.size(); ++i) small.rgb.push_back(static_cast<std::uint8_t>(sums[i] / counts[i]));
    return small;
}

}  // namespace

TimelineSummary summarise_timeline(const Timeline& timeline, const RunEnvironment& environment, const RouteStates& routes, const Result& result,
                  std::size_t marks) {
    TimelineSummary summary{timeline.length, timeline.status, timeline.planned_ahead,
                  gantt_rows(timeline, environment, routes, marks)};
    summary.protocol = timeline.protocol;
    summary.multicast_copies = timeline.multicast_copies;
    const std::size_t most_chunks = std::clamp<std::size_t>(marks / 8, 50, 400);
    summary.chunk_stride = std::max<std::size_t>(1, divide_up(timeline.chunks.size(), most_chunks));
    for (ChunkId chunk = 0; chunk < timeline.chunks.size(); chunk += summary.chunk_stride)
        summary.chunks.push_back({timeline.chunks[chunk].assigned, timeline.chunks[chunk].size()});
    summary.straggler = find_straggler(timeline, environment, result);
    if (summary.straggler) summary.straggler_name = result.workers[summary.straggler->worker].name;
    if (environment.workload.iterative) summary.iterations = summarise_iterations(timeline, environment, marks);
    if (environment.workload.requests) summarise_requests(timeline, environment, marks, summary);
    if (environment.workload.tiling) summary.blocks = map_blocks(timeline, environment, marks);
    if (environment.workload.picture) summary.picture = thumbnail(*environment.workload.picture);
    return summary;
}

}  // namespace loadstone
