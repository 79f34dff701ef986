#pragma once

#include <string_view>
#include <vector>

#include "sim/platform/traces/trace_source.hpp"
#include "sim/tables/table.hpp"

namespace loadstone {

/// Whether a format of `strptime` has a month and no year.
bool lacks_year(std::string_view format);

/// Moves each row's time from 2000, in which `seconds_in_format` read it, to its own year.
void add_years(std::vector<Seconds>& times, const Table& table, std::size_t column, const TraceSource& source);

}  // namespace loadstone
