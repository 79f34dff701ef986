#include "sim/report/charts/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace loadstone {
namespace {

constexpr std::string_view grid_stroke = R"(stroke="#000" stroke-opacity=".12")";
constexpr std::string_view axis_stroke = R"(stroke="#555")";

/// 1, 2 or 5 times a power of ten, for up to seven steps.
double round_step(double range) {
    const double power = std::pow(10, std::floor(std::log10(range / 7)));
    for (const double digit : {1.0, 2.0, 5.0}) {
        if (range <= 7 * digit * power) return digit * power;
    }
    return 10 * power;
}

/// Seconds stay seconds along one axis, unless all are small.
std::string tick_label(double value, double high, Unit unit) {
    if (value == 0) return "0";
    if (unit == Unit::none) return fmt::format("{:.7g}", value);
    return unit == Unit::seconds && high >= 0.1 ? fmt::format("{:.7g} s", value) : format_quantity(value, unit);
}

}  // namespace

Axis::Axis(std::string title, double low, double high, bool is_logarithmic)
    : title_(std::move(title)), low_(low), high_(high), is_logarithmic_(is_logarithmic) {}

Axis Axis::linear(std::string title, double low, double high, Unit unit) {
    Axis axis(std::move(title), low, high > low ? high : low + std::max(1.0, std::abs(low)), false);
    const double step = round_step(axis.high_ - low);
    for (int tick = 0; tick < 9; ++tick) {
        const double value = (std::ceil(low / step - 1e-9) + tick) * step;
        if (value <= axis.high_ + step * 1e-9) axis.ticks_.push_back({value, tick_label(value, axis.high_, unit)});
    }
    return axis;
}

Axis Axis::from_zero(std::string title, double high, Unit unit) {
    const double step = round_step(high > 0 ? high : 1);
    return linear(std::move(title), 0, std::ceil(high / step - 1e-9) * step, unit);
}

Axis Axis::logarithmic(std::string title, double low, double high, Unit unit) {
    constexpr double padding = 1.2;
    Axis axis(std::move(title) + " (log scale)", low / padding, high * padding, true);
    const auto first = static_cast<int>(std::floor(std::log10(axis.low_)));
    const auto last = static_cast<int>(std::ceil(std::log10(axis.high_)));
    for (int power = first; power <= last; power += 1 + (last - first) / 9) {
        for (const double digit : {1.0, 2.0, 5.0}) {
            const double value = digit * std::pow(10, power);
            if (value >= axis.low_ && value <= axis.high_ && (digit == 1 || high / low < 500))
                axis.ticks_.push_back({value, tick_label(value, value, unit)});
        }
    }
    return axis;
}

Axis Axis::fitting(std::string title, double low, double high, Unit unit) {
    constexpr double far_apart = 30;
    return low > 0 && high > far_apart * low ? logarithmic(std::move(title), low, high, unit)
                                             : from_zero(std::move(title), high, unit);
}

Axis Axis::of_items(std::string title, const std::vector<std::string>& labels) {
    Axis axis(std::move(title), -0.5, static_cast<double>(labels.size()) - 0.5, false);
    axis.is_of_items_ = true;
    for (std::size_t i = 0; i < labels.size(); i += 1 + (labels.size() - 1) / 10)
        axis.ticks_.push_back({static_cast<double>(i), labels[i]});
    return axis;
}

Axis Axis::of_numbers(std::string title, std::size_t count) {
    if (count > 10) return linear(std::move(title), 0, static_cast<double>(count - 1), Unit::none);
    std::vector<std::string> numbers;
    numbers.reserve(count);
    for (std::size_t number = 0; number < count; ++number) numbers.push_back(std::to_string(number));
    return of_items(std::move(title), numbers);
}

Axis Axis::with_ticks(std::vector<Tick> ticks) const {
    Axis axis = *this;
    axis.ticks_ = std::move(ticks);
    return axis;
}

double Axis::share(double value) const {
    value = std::clamp(value, low_, high_);
    return is_logarithmic_ ? std::log(value / low_) / std::log(high_ / low_) : (value - low_) / (high_ - low_);
}

void Axis::draw_grid_across(Svg& svg, const Box& plot) const {
    for (const Tick& tick : ticks_)
        svg.line(x_of(tick.value, plot), plot.y, x_of(tick.value, plot), plot.bottom(), grid_stroke);
}

void Axis::draw_across(Svg& svg, const Box& plot) const {
    svg.line(plot.x, plot.bottom(), plot.right(), plot.bottom(), axis_stroke);
    for (const Tick& tick : ticks_) {
        const double x = x_of(tick.value, plot);
        double room = 2 * std::min(x, Svg::width - x);
        for (const Tick& other : ticks_) {
            if (&other != &tick) room = std::min(room, std::abs(x_of(other.value, plot) - x) - 2);
        }
        svg.line(x, plot.bottom(), x, plot.bottom() + 4, axis_stroke);
        svg.text(x, plot.bottom() + 14, tick.label,
                 {.anchor = Anchor::middle, .size = 13, .room = std::max(room, 1.0)});
    }
    svg.text(plot.x + plot.width / 2, plot.bottom() + 34, title_,
             {.anchor = Anchor::middle, .size = 13, .colour = "#555", .room = plot.width});
}

void Axis::draw_upwards(Svg& svg, const Box& plot) const {
    for (const Tick& tick : ticks_) {
        const double y = y_of(tick.value, plot);
        svg.line(plot.x, y, plot.right(), y, grid_stroke);
        svg.text(plot.x - 6, y, tick.label, {.anchor = Anchor::end, .size = 13, .room = plot.x - 8});
    }
    svg.text(Svg::margin, plot.y - 16, title_, {.size = 13, .colour = "#555", .room = Svg::width - 2 * Svg::margin});
}

}  // namespace loadstone
