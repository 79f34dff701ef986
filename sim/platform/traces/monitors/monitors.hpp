#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/platform/traces/trace_source.hpp"
#include "sim/tables/table.hpp"

// A reader for each monitoring tool. Each gives nothing for a file that is not its tool's.

namespace loadstone {

/// The text of `sar` and of `mpstat`, which sysstat lays out alike.
std::optional<Table> sar_table(std::string_view text, const std::string& file, const TraceSource& source);
/// The same, after a spreadsheet has saved it with separators.
std::optional<Table> saved_sar_table(const Sheet& sheet, const TraceSource& source);
/// `sadf -d` and `sadf -dh`.
std::optional<Table> sadf_table(const Sheet& sheet, const TraceSource& source);
/// `sadf -j` and `mpstat -o JSON`.
std::optional<Table> sysstat_json_table(const Value& json, const TraceSource& source);
/// That of Linux's procps.
std::optional<Table> vmstat_table(std::string_view text, const std::string& file, const TraceSource& source);
/// `uptime`, and the first lines of `top`.
std::optional<Table> uptime_table(std::string_view text, const std::string& file);
/// An answer of its HTTP API, or of `promtool query`.
std::optional<Table> prometheus_table(const Value& json, const TraceSource& source);
/// An answer to `get-metric-statistics` or `get-metric-data`.
std::optional<Table> cloudwatch_table(const Value& json, const TraceSource& source);

/// For rows of `sar`, `sadf -d` or /proc/loadavg that have no header: their headings, with spaces between; or none.
std::string headings_by_layout(const Table& table);

}  // namespace loadstone
