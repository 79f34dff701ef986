#pragma once

#include <string>

#include "sim/metrics/summary.hpp"
#include "sim/report/text_table.hpp"

namespace loadstone {

/// The strategies of one point, ranked, with a sentence on who won and a note on each that left trials unfinished.
std::string comparison_table(const PointSummary& point);

// Its parts.
TextTable ranking_table(const PointSummary& point);
/// The confidence interval of the best strategy's lead over it includes zero.
bool is_unsure(const StrategySummary& behind);
std::string verdict(const PointSummary& point);
/// Empty if it finished every trial.
std::string unfinished_note(const StrategySummary& strategy);

}  // namespace loadstone
