#pragma once

#include <string>

#include "sim/platform/traces/trace_source.hpp"
#include "sim/tables/table.hpp"

namespace loadstone {

/// A trace's table. Of a report of `sar` or `sadf -d`, that is the section that the settings ask for; what these,
/// `uptime` and /proc/loadavg print without headings gets them. Rows of means and totals at the end are left out.
Table trace_table(std::string text, const std::string& file, const TraceSource& source);

}  // namespace loadstone
