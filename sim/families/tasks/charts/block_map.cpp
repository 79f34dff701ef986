#include "sim/families/tasks/charts/block_map.hpp"

#include <algorithm>

#include "sim/base/division.hpp"
#include "sim/families/tasks/charts/png.hpp"
#include "sim/families/tasks/workloads/cost_map.hpp"
#include "sim/families/tasks/workloads/task_workload.hpp"
#include "sim/metrics/run_environment.hpp"
#include "sim/settings/stored_data.hpp"

namespace loadstone {

namespace {

BlockMap map_blocks(const Timeline& timeline, const RunEnvironment& environment, std::size_t marks) {
    BlockMap map{environment.workload_as<TaskWorkload>().tiling.value()};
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
    for (TaskId task = 0; task < environment.workload.size(); ++task) {
        map.costs[cell_of(task)] += environment.workload.nominal_cost(task);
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

Value extent_value(Extent extent) {
    return Value::object_of({{"width", Value::of_count(extent.width)}, {"height", Value::of_count(extent.height)}});
}

Extent extent_from(const Value& extent) { return {extent["width"].count(), extent["height"].count()}; }

Value map_value(const BlockMap& map) {
    return Value::object_of({{"tiling", Value::object_of({{"image", extent_value(map.tiling.image)},
                                                          {"block", extent_value(map.tiling.block)}})},
                             {"stride", Value::of_count(map.stride)},
                             {"columns", Value::of_count(map.columns)},
                             {"costs", list_of_numbers(map.costs)},
                             {"rows", list_of_numbers({map.rows.begin(), map.rows.end()})}});
}

}  // namespace

void summarise_tasks(const FinishedRun& run, TimelineSummary& summary) {
    add_straggler(run, summary);
    const auto& workload = run.environment.workload_as<TaskWorkload>();
    if (workload.tiling) summary.details.set("blocks", map_value(map_blocks(run.timeline, run.environment, run.marks)));
    if (workload.picture) summary.details.set("picture", Value::of_text(png_in_base64(thumbnail(*workload.picture))));
}

std::optional<BlockMap> blocks_in(const TimelineSummary& summary) {
    using namespace shape;
    const ParameterType size = whole(1, 1e9);
    const ParameterType extent = record({{"width", size}, {"height", size}});
    const ParameterType row = whole(BlockMap::nobody, static_cast<double>(summary.rows.size() - 1));
    const Value found = checked_member(summary.details, "blocks",
                                       record({{"tiling", record({{"image", extent}, {"block", extent}})},
                                               {"stride", size},
                                               {"columns", size},
                                               {"costs", list(amount())},
                                               {"rows", list(row)}}));
    if (!found.present()) return std::nullopt;
    const std::vector<double> rows = numbers_in(found["rows"]);
    BlockMap map{{extent_from(found["tiling"]["image"]), extent_from(found["tiling"]["block"])},
                 found["stride"].count(),
                 found["columns"].count(),
                 numbers_in(found["costs"]),
                 {rows.begin(), rows.end()}};
    const bool is_drawable =
        map.costs.size() % map.columns == 0 && rows.size() == map.costs.size() && std::ranges::count(rows, 0) == 0;
    return is_drawable ? std::optional(std::move(map)) : std::nullopt;
}

std::optional<Picture> picture_in(const TimelineSummary& summary) {
    const Value found = checked_member(summary.details, "picture", shape::text());
    return found.present() ? picture_from(found.text()) : std::nullopt;
}

bool has_sound_image(const TimelineSummary& summary) {
    return (summary.details.find("blocks") == nullptr || blocks_in(summary)) &&
           (summary.details.find("picture") == nullptr || picture_in(summary));
}

}  // namespace loadstone
