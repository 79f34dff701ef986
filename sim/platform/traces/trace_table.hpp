#pragma once

#include <string>

#include "sim/platform/traces/trace_source.hpp"
#include "sim/tables/table.hpp"

namespace loadstone {

/// A load trace's table, from the reader of the tool that wrote it. Of any other table, rows of means and totals at
/// the end are left out.
Table trace_table(std::string text, const std::string& file, const TraceSource& source);

}  // namespace loadstone
