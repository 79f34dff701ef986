#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/families/iterative/report.hpp"
#include "sim/families/iterative/summary.hpp"
#include "sim/report/charts/line_chart.hpp"
#include "sim/report/charts/palette.hpp"
#include "sim/report/charts/row_panels.hpp"
#include "sim/report/phrases.hpp"

namespace loadstone {
namespace {

struct IterationScales {
    std::size_t numbers = 0;
    std::size_t drawn = 0;
    double share = 0;
};

/// A bar for each iteration, whose height is `share_of(iteration)` of the cell's.
std::string bars_in(const Box& cell, const Axis& across, const std::vector<IterationSummary>& iterations,
                    const IterationScales& scales, const std::function<double(const IterationSummary&)>& share_of) {
    const double width = 0.8 * cell.width / static_cast<double>(scales.drawn + 1);
    std::string outline;
    for (const IterationSummary& iteration : iterations) {
        const double height = share_of(iteration) * cell.height;
        const double middle = across.x_of(static_cast<double>(iteration.number), cell);
        if (height > 0) outline += outline_of({middle - width / 2, cell.bottom() - height, width, height});
    }
    return outline;
}

Chart shares_chart(const PointView& view, const PointView::Shown& shown, const IterationScales& scales) {
    const TimelineSummary& timeline = shown.timeline;
    const std::vector<IterationSummary> iterations = iterations_in(timeline);
    std::vector<std::string> names;
    for (std::size_t row = 1; row < timeline.rows.size(); ++row) names.push_back(timeline.rows[row].name);
    Svg svg("Shares and finishing times: " + shown.label, view.trial_context());
    svg.key({swatch("items", palette::blue), swatch("until its result was in", palette::green),
             swatch("waiting for the others", palette::pale)});
    const RowPanels panels(svg, names,
                           {fmt::format("share (a full bar is {:.0f} items)", scales.share),
                            "finishing time (a full bar is its iteration)"},
                           std::clamp(320 / static_cast<double>(names.size()), 14.0, 36.0));
    const Axis across = Axis::of_numbers("iteration", scales.numbers);
    for (std::size_t row = 0; row < names.size(); ++row) {
        const auto draw = [&](std::size_t panel, std::string_view colour, const std::string& tip,
                              const auto& share_of) {
            svg.path(bars_in(panels.cell(panel, row), across, iterations, scales, share_of),
                     fmt::format(R"(fill="{}")", colour), tip);
        };
        const auto share = [row](const IterationSummary& each) { return each.shares[row]; };
        const auto finish = [row](const IterationSummary& each) {
            return each.time > 0 ? each.finishes[row] / each.time : 0;
        };
        const auto [fewest, most] = std::ranges::minmax_element(iterations, {}, share);
        const auto [first, last] = std::ranges::minmax_element(iterations, {}, finish);
        const std::string name = shortened(names[row], 60);
        draw(0, palette::blue, fmt::format("{}: from {:.0f} to {:.0f} items", name, share(*fewest), share(*most)),
             [&](const IterationSummary& each) { return share(each) / scales.share; });
        draw(1, palette::pale, "", [&](const IterationSummary& each) { return share(each) > 0 ? 1 : 0; });
        draw(1, palette::green,
             fmt::format("{}: done after {} to {} of an iteration", name, percent(finish(*first)),
                         percent(finish(*last))),
             finish);
    }
    for (const std::size_t panel : {0U, 1U}) across.draw_across(svg, panels.plot(panel));
    svg.note("With no bar, a client had no share, or lost it." +
             sampling_note(scales.drawn, scales.numbers, "iterations") +
             (timeline.rows[1].workers > 1
                  ? " Aggregated: a row has the mean share of its clients, and the last one's finish."
                  : ""));
    return svg.finish("shares");
}

}  // namespace

FamilyCharts iteration_charts(const PointView& view) {
    const auto timelines = view.styled_timelines();
    IterationScales scales;
    std::vector<Series> times;
    for (const auto& [shown, style] : timelines) {
        times.push_back({shown.label, style});
        const std::vector<IterationSummary> iterations = iterations_in(shown.timeline);
        scales.drawn = std::max(scales.drawn, iterations.size());
        for (const IterationSummary& iteration : iterations) {
            scales.numbers = std::max(scales.numbers, iteration.number + 1);
            scales.share = std::max(scales.share, std::ranges::max(iteration.shares));
            times.back().points.push_back(
                {.x = static_cast<double>(iteration.number),
                 .y = iteration.time,
                 .tip = fmt::format("iteration {}: {}", iteration.number, seconds_text(iteration.time))});
        }
    }
    const auto [least, most] = y_range(times);
    if (most == 0 || scales.share == 0) return {};
    Svg svg("Iteration by iteration", view.trial_context());
    draw_series_key(svg, times);
    draw_lines(svg, times, Axis::of_numbers("iteration", scales.numbers),
               Axis::fitting("its time", least, most, Unit::seconds), 220);
    svg.note(view.only_the_best_note() + sampling_note(scales.drawn, scales.numbers, "iterations"));
    Charts charts{svg.finish("iterations")};
    for (const auto& [shown, style] : timelines) {
        if (!iterations_in(shown.timeline).empty()) charts.push_back(shares_chart(view, shown, scales));
    }
    return {charts};
}

}  // namespace loadstone
