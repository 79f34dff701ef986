#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "sim/family/work_family.hpp"
#include "sim/runner/derived_files.hpp"
#include "sim/runner/record.hpp"

// A run, for other tools. The record must have its trace.

namespace loadstone {

std::string tasks_csv(const Record& record);

/// In the Trace Interval Format, which Perfetto and chrome://tracing read.
std::string chrome_trace(const Record& record);
std::string paje_trace(const Record& record);

/// Those, and the families' own.
std::vector<ExportFormat> export_formats();

/// What a worker or the master did for a time. Those of one lane do not overlap.
struct LaneActivity {
    Lane lane;
    Activity activity;
    Seconds start;
    Seconds end;
    const Computation* computation;  ///< Null for the other activities
};

/// In order of their starts.
std::vector<LaneActivity> activities_of(const Timeline& timeline);
/// The master's lane is the last.
std::vector<std::string> lane_names(const Record& record);

}  // namespace loadstone
