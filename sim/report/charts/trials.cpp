#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/report/charts/charts.hpp"
#include "sim/report/charts/line_chart.hpp"
#include "sim/report/charts/palette.hpp"
#include "sim/report/phrases.hpp"

namespace loadstone {
namespace {

/// The means of consecutive groups of `group` trials, over those that finished.
std::vector<PlotPoint> trial_points(const std::string& label, const std::vector<TrialFigures>& trials,
                                    std::size_t group, bool of_efficiency) {
    std::vector<PlotPoint> points;
    for (std::size_t first = 0; first < trials.size(); first += group) {
        const std::size_t count = std::min(group, trials.size() - first);
        std::vector<double> values;
        for (const TrialFigures& trial : std::span(trials).subspan(first, count)) {
            if (trial.status == Status::ok)
                values.push_back(of_efficiency ? 100 * trial.resource_efficiency : trial.length);
        }
        PlotPoint& point = points.emplace_back(
            PlotPoint{static_cast<double>(first) + static_cast<double>(count - 1) / 2, std::nullopt});
        if (values.empty()) continue;
        point.y = estimate(values).value().mean;
        point.is_partial = values.size() < count;
        point.tip = fmt::format(
            "{}, {}: {}", shortened(label, 40),
            count == 1 ? fmt::format("trial {}", first) : fmt::format("trials {} to {}", first, first + count - 1),
            of_efficiency ? percent(*point.y / 100) : seconds_text(*point.y));
    }
    return points;
}

}  // namespace

Charts trial_charts(const PointView& view) {
    constexpr std::size_t most_points = 100;
    const std::size_t trials = view.point.strategies.front().trials.size();
    if (trials == 1) return {};
    const std::size_t group = (trials + most_points - 1) / most_points;
    std::vector<Series> times;
    std::vector<Series> efficiencies;
    for (const auto& [index, style] : view.styled()) {
        const std::string& label = view.point.summary.strategies[index].label;
        times.push_back({label, style, trial_points(label, view.point.strategies[index].trials, group, false)});
        efficiencies.push_back({label, style, trial_points(label, view.point.strategies[index].trials, group, true)});
    }
    const auto [least, most] = y_range(times);
    if (most == 0) return {};
    const Axis across = Axis::of_numbers("trial", trials);

    Svg svg("Trial by trial", view.context);
    draw_series_key(svg, times);
    draw_lines(svg, times, across, Axis::fitting("execution time", least, most, Unit::seconds), 180);
    draw_lines(svg, efficiencies, across, Axis::from_zero("resource efficiency, %", 100, Unit::none), 130);
    const bool any_unfinished = std::ranges::any_of(
        view.point.strategies, [trials](const StrategyDetail& each) { return each.finished.runs < trials; });
    svg.note(fmt::format("{} {} {}",
                         group > 1 ? fmt::format("Aggregated: a point is the mean of {} trials.", group) : "",
                         any_unfinished ? "Trials that did not finish are left out: a gap, or a hollow marker." : "",
                         view.only_the_best_note()));
    return {svg.finish("trials")};
}

}  // namespace loadstone
