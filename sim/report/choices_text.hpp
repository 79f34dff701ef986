#pragma once

#include <string>
#include <vector>

#include "sim/metrics/summary.hpp"
#include "sim/report/text_table.hpp"

namespace loadstone {

/// What it chose first, what it predicted, and how often it changed. Empty for a strategy that chooses nothing.
std::string choices_sentence(const StrategySummary& strategy);

/// Those of one run.
TextTable choices_table(const std::vector<Choice>& choices);

}  // namespace loadstone
