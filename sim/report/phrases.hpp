#pragma once

#include <optional>
#include <string>

#include "sim/metrics/summary.hpp"
#include "sim/settings/value.hpp"

// Figures and values as words, for tables, charts and sentences.

namespace loadstone {

/// A swept value in few digits, with the unit of the range that it comes from.
std::string value_text(const Value& value);
/// `workload.block = [16,16], worker_count = 4`
std::string describe_parameters(const Value& parameters);

/// Why its clear winner may be none, if a family knows a reason.
std::string caution_on(const PointSummary& point);
/// That, and what the families have to say of the figures that all its runs agree on; often nothing.
std::string remarks_on(const PointSummary& point);

std::string seconds_text(Seconds time);
std::string time_text(const StrategySummary& strategy);
std::string margin_text(const std::optional<Estimate>& estimate);
std::string efficiency_text(const StrategySummary& strategy);
std::string above_bound_text(const StrategySummary& strategy);
/// How much longer the strategy takes than the best, as a share of the best's time; or `tie`.
std::string behind_text(const PointSummary& point, std::size_t strategy);
/// `2.5`, `1204`
std::string mean_count_text(double mean);
/// Empty if no run has the figure.
std::string mean_text(const StrategySummary& strategy, const Figure& figure);
/// The figures that have a column in the tables that compare strategies.
FigureList figures_with_headings();
/// What follows a time, if the rule is per item: the item, after "a".
std::string per_item_text(const RankingRule& rule);
std::string capitalised(std::string_view text);
/// To three digits, which are enough for a sentence.
std::string rough_seconds_text(Seconds time);
std::string whole_percent(double share);
std::string percent(double share);

}  // namespace loadstone
