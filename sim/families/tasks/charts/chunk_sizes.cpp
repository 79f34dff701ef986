#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/families/tasks/charts/charts.hpp"
#include "sim/report/charts/line_chart.hpp"
#include "sim/report/charts/palette.hpp"
#include "sim/report/phrases.hpp"

namespace loadstone {

Charts chunk_size_charts(const PointView& view, std::string_view family) {
    std::vector<PointView::Shown> rules;
    for (const PointView::Shown& shown : view.with_timelines()) {
        if (!shown.timeline.planned_ahead && shown.timeline.family == family) rules.push_back(shown);
    }
    const std::size_t all = rules.size();
    while (rules.size() > palette::series_count) rules.pop_back();
    const bool keeps_colours = view.point.strategies.size() <= palette::series_count;

    std::vector<Series> series;
    Seconds longest = 0;
    std::size_t stride = 1;
    for (const PointView::Shown& shown : rules) {
        series.push_back({shown.label, keeps_colours ? shown.index : series.size()});
        for (const ChunkSize& chunk : shown.timeline.chunks) {
            series.back().points.push_back(
                {.x = chunk.assigned,
                 .y = static_cast<double>(chunk.tasks),
                 .tip = fmt::format("{} at {}", counted(chunk.tasks, "task"), seconds_text(chunk.assigned))});
        }
        longest = std::max(longest, shown.timeline.length);
        stride = std::max(stride, shown.timeline.chunk_stride);
    }
    const auto [least, most] = y_range(series);
    if (most <= 1) return {};
    Svg svg("Chunk size over time", view.trial_context());
    draw_series_key(svg, series);
    const Axis sizes = most < 5 ? Axis::from_zero("tasks in a chunk", 5, Unit::none)
                                : Axis::fitting("tasks in a chunk", least, most, Unit::none);
    draw_lines(svg, series, Axis::linear("when it was assigned", 0, longest, Unit::seconds), sizes, 260, false);
    svg.note(fmt::format(
        "{} {}", stride > 1 ? fmt::format("Aggregated: of many chunks, as few as one in {} are drawn.", stride) : "",
        all > rules.size() ? fmt::format("Only the best {} of {} rules are shown.", rules.size(), all) : ""));
    return {svg.finish("chunk-sizes")};
}

}  // namespace loadstone
