#include "sim/report/phrases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/text.hpp"

namespace loadstone {

std::string answer_text(const PointSummary& point) {
    return point.answer ? fmt::format("The answer is {:.16g}.", *point.answer) : "";
}

std::string seconds_text(Seconds time) { return format_quantity(time, Unit::seconds); }

std::string mean_count_text(double mean) {
    return mean < 100 ? fmt::format("{:.3g}", mean) : fmt::format("{:.0f}", mean);
}

std::string time_name(bool by_response) { return by_response ? "response time" : "execution time"; }

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string value_text(const Value& value) {
    if (value.unit() != Unit::none) return format_quantity(value.number(), value.unit());
    const bool is_fraction = value.is(Value::Type::number) && value.number() != std::floor(value.number());
    return is_fraction ? fmt::format("{:.6g}", value.number()) : brief(value);
}

std::string describe_parameters(const Value& parameters) {
    std::vector<std::string> parts;
    for (const std::string& path : parameters.keys())
        parts.push_back(fmt::format("{} = {}", path, value_text(parameters[path])));
    return printable(join(parts, ", "));
}

std::string time_text(const StrategySummary& strategy) {
    return strategy.time ? seconds_text(strategy.time->mean) : "-";
}

std::string margin_text(const std::optional<Estimate>& estimate) {
    if (!estimate || !estimate->margin) return "";
    if (*estimate->margin < rounding_tolerance * std::abs(estimate->mean)) return "± 0 s";
    // Two digits are all that a margin has.
    return "± " + seconds_text(parse_number(fmt::format("{:.2g}", *estimate->margin)).value_or(0));
}

std::string efficiency_text(const StrategySummary& strategy) {
    return strategy.resource_efficiency ? percent(*strategy.resource_efficiency) : "-";
}

std::string above_bound_text(const StrategySummary& strategy) {
    const Seconds bound = strategy.lower_bound.value_or(0);
    return strategy.time && bound > 0 ? "+" + percent(std::max(0.0, strategy.time->mean / bound - 1)) : "-";
}

std::string behind_text(const PointSummary& point, std::size_t strategy) {
    if (point.strategies[strategy].ties_with_best) return "tie";
    if (point.strategies[strategy].fails_more) return "fails more";
    const std::optional<Estimate>& best = point.strategies[point.ranking.front()].time;
    const std::optional<Estimate>& behind = point.strategies[strategy].behind_best;
    if (!best || !behind || best->mean == 0) return "-";
    if (behind->mean > 0 && behind->mean < 0.0005 * best->mean) return "<0.1%";
    return (behind->mean < 0 ? "" : "+") + percent(behind->mean / best->mean);
}

}  // namespace loadstone
