#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/metrics/timeline_summary.hpp"

// A timeline in a result folder. docs/report.md describes the format.

namespace loadstone {

std::string timeline_json(const TimelineSummary& summary);
/// Nothing if it is damaged, or of a later format.
std::optional<TimelineSummary> timeline_from(std::string_view json);

}  // namespace loadstone
