#pragma once

#include <optional>
#include <string>

#include "sim/settings/value.hpp"
#include "sim/metrics/summary.hpp"

// Figures and values as words, for tables, charts and sentences.

namespace loadstone {

/// A swept value in few digits, with the unit of the range that it comes from.
std::string value_text(const Value& value);
/// `workload.block = [16,16], worker_count = 4`
std::string describe_parameters(const Value& parameters);

/// Empty if there is none.
std::string answer_text(const PointSummary& point);

std::string seconds_text(Seconds time);
std::string time_text(const StrategySummary& strategy);
std::string margin_text(const std::optional<Estimate>& estimate);
std::string efficiency_text(const StrategySummary& strategy);
std::string above_bound_text(const StrategySummary& strategy);
/// How much longer the strategy takes than the best, as a share of the best's time; or `tie`.
std::string behind_text(const PointSummary& point, std::size_t strategy);
/// `2.5`, `1204`
std::string mean_count_text(double mean);
/// What the strategies are ranked by.
std::string time_name(bool by_response);
std::string percent(double share);

}  // namespace loadstone
