#include "sim/report/charts/line_chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "sim/report/charts/palette.hpp"

namespace loadstone {
namespace {

struct Frame {
    const Axis& x;
    const Axis& y;
    Box plot;

    [[nodiscard]] std::string step(bool is_first, double at, double value) const {
        return fmt::format("{}{} {}", is_first ? 'M' : 'L', coordinate(x.x_of(at, plot)),
                           coordinate(y.y_of(value, plot)));
    }
};

/// A stretch with no break in it.
void draw_stretch(Svg& svg, std::span<const PlotPoint> points, std::string_view colour, const Frame& frame) {
    std::string line;
    std::string band;
    for (const PlotPoint& point : points) {
        line += frame.step(line.empty(), point.x, *point.y);
        band += frame.step(band.empty(), point.x, *point.y + point.above);
    }
    for (std::size_t i = points.size(); i-- > 0;)
        band += frame.step(false, points[i].x, *points[i].y - points[i].below);
    if (std::ranges::any_of(points, [](const PlotPoint& point) { return point.above > 0; }))
        svg.path(band + 'z', fmt::format(R"(class="band" fill="{0}" stroke="{0}" stroke-width="{1}" opacity=".2")",
                                         colour, points.size() == 1 ? 8 : 0));
    svg.path(line, fmt::format(R"(fill="none" stroke="{}" stroke-width="2" stroke-linejoin="round"{})", colour,
                               frame.x.is_of_items() ? R"( stroke-dasharray="2 4")" : ""));
}

void draw_markers(Svg& svg, const Series& series, const Frame& frame) {
    const std::string_view colour = palette::series(series.style);
    const double radius = series.points.size() > 40 ? 2 : 3.5;
    svg.markup(fmt::format(R"(<g fill="{0}" stroke="{0}">)", colour));
    for (const PlotPoint& point : series.points) {
        if (!point.y) continue;
        svg.path(palette::marker(series.style, frame.x.x_of(point.x, frame.plot), frame.y.y_of(*point.y, frame.plot),
                                 radius + (point.is_partial ? 1 : 0)),
                 point.is_partial ? R"(fill="#fff" stroke-width="1.5")" : "", point.tip);
    }
    svg.markup("</g>");
}

}  // namespace

std::pair<double, double> y_range(const std::vector<Series>& series) {
    double low = never;
    double high = 0;
    for (const Series& each : series) {
        for (const PlotPoint& point : each.points) {
            if (!point.y) continue;
            low = std::min(low, *point.y);
            high = std::max(high, *point.y + point.above);
        }
    }
    return {std::min(low, high), high};
}

void draw_series_key(Svg& svg, const std::vector<Series>& series) {
    std::vector<KeyEntry> entries;
    entries.reserve(series.size());
    for (const Series& each : series) entries.push_back(palette::series_key(each.style, each.label));
    svg.key(entries);
}

void draw_lines(Svg& svg, const std::vector<Series>& series, const Axis& x, const Axis& y, double height, bool joined) {
    constexpr double left = 76;
    constexpr double above = 28;
    const Frame frame{x, y, {left, svg.top() + above, Svg::width - left - 36, height}};
    y.draw_upwards(svg, frame.plot);
    x.draw_across(svg, frame.plot);
    for (const Series& each : series) {
        for (auto first = each.points.begin(); joined && first != each.points.end();) {
            const auto last = std::find_if(first, each.points.end(), [](const PlotPoint& point) { return !point.y; });
            if (last != first) draw_stretch(svg, {first, last}, palette::series(each.style), frame);
            first = last == first ? last + 1 : last;
        }
    }
    for (const Series& each : series) draw_markers(svg, each, frame);
    svg.advance(above + height + Axis::height);
}

}  // namespace loadstone
