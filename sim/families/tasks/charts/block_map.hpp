#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/families/tasks/workloads/image.hpp"
#include "sim/metrics/timeline_summary.hpp"

namespace loadstone {

/// An image's blocks, or evenly spaced ones of them, row by row.
struct BlockMap {
    static constexpr std::int32_t nobody = -1;

    Tiling tiling;
    std::size_t stride = 1;  ///< A cell is this many blocks each way
    std::size_t columns = 0;
    std::vector<double> costs{};       ///< Flops a pixel
    std::vector<std::int32_t> rows{};  ///< The row of the summary whose result for the cell's first block was used
};

/// Adds the straggler; and if the tasks are the blocks of an image, their map and the picture.
void summarise_tasks(const FinishedRun& run, TimelineSummary& summary);

// Nothing if the summary has none, or none that can be drawn.
std::optional<BlockMap> blocks_in(const TimelineSummary& summary);
std::optional<Picture> picture_in(const TimelineSummary& summary);

bool has_sound_image(const TimelineSummary& summary);

}  // namespace loadstone
