#pragma once

#include <cstddef>
#include <string>

#include "sim/metrics/summary.hpp"
#include "sim/runner/record.hpp"

// The three CSV files of a result folder. A record's rows hold all of it but its timeline, so they are also the
// journal that a sweep resumes from.

namespace loadstone {

std::string runs_header(const RunGrid& grid);
std::string runs_row(const Record& record);

std::string workers_header();
std::string workers_rows(const Record& record);

std::string summary_header(const RunGrid& grid);
std::string summary_rows(const RunGrid& grid, std::size_t point, const Value& parameters, const PointSummary& summary);

}  // namespace loadstone
