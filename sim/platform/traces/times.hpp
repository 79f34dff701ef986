#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/platform/traces/trace_source.hpp"
#include "sim/settings/parameter.hpp"
#include "sim/tables/table.hpp"

namespace loadstone {

/// A trace's column of times.
struct Times {
    /// For each row. Dates and times of day count from the earliest.
    std::vector<Seconds> seconds;
    std::string form;  ///< In words: "seconds since 1970"
    bool has_assumed_unit = false;
    std::vector<std::size_t> columns{};  ///< That were read, if a neighbour was too
};

/// One machine's samples each have a time of their own, whereas events may share one.
enum class TimesOf { samples, events };

/// `time_column`, `time_unit`, `time_format`, `time_zone` and `year`.
std::vector<Parameter> time_keys();

/// The column that `time_column` names, that holds dates or times of day, or whose heading says so.
std::optional<std::size_t> find_time_column(const Table& table, const TraceSource& source);
Times read_times(const Table& table, std::size_t column, TimesOf rows, const TraceSource& source);

/// Whether more rows are before the one above than after it.
bool runs_backwards(const std::vector<Seconds>& times);
void count_from_earliest(std::vector<Seconds>& times);
/// Between neighbours, whichever comes first; 0 if there are none.
Seconds median_gap(const std::vector<Seconds>& times);

}  // namespace loadstone
