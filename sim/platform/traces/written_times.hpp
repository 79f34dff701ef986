#pragma once

#include <string>

#include "sim/platform/traces/times.hpp"

namespace loadstone {

/// A column of dates or times of day, with the neighbours that hold the other half and the zone. The format is that
/// of `strptime`, or empty for any usual one.
Times read_written_times(const Table& table, std::size_t column, const std::string& format, TimesOf rows,
                         const TraceSource& source);

/// Whether it holds only zones, or AM and PM; and is headed as zones, or stands after a column of times of day.
bool continues_clocks(const Table& table, std::size_t column);

}  // namespace loadstone
