#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/platform/traces/trace_source.hpp"
#include "sim/tables/table.hpp"

// What all of sysstat's formats share: a section for each activity, and in that of the CPU a row for each CPU.

namespace loadstone {

/// The section with the heading that `column` names; else that of the CPU or of the load averages, as `values` says.
Table wanted_section(const std::function<std::optional<Table>(std::string_view heading)>& section_with,
                     const std::string& file, const TraceSource& source);

bool has_heading(const std::vector<std::string>& header, std::string_view heading);
/// In the column `CPU`: a number from 0, as opposed to a name for all of them.
bool names_one_cpu(std::string_view cell);

}  // namespace loadstone
