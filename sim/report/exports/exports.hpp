#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "sim/runner/derived_files.hpp"
#include "sim/runner/record.hpp"

// A run, for other tools. The record must have its trace.

namespace loadstone {

std::string tasks_csv(const Record& record);
std::string iterations_csv(const Record& record);
/// In the Trace Interval Format, which Perfetto and chrome://tracing read.
std::string chrome_trace(const Record& record);
std::string paje_trace(const Record& record);

struct ExportFormat {
    std::string_view name;
    std::string_view extension;
    std::string (*write)(const Record& record);
};

inline constexpr std::array<ExportFormat, export_extensions.size()> export_formats{
    {{"tasks", export_extensions[0], tasks_csv},
     {"perfetto", export_extensions[1], chrome_trace},
     {"paje", export_extensions[2], paje_trace},
     {"iterations", export_extensions[3], iterations_csv}}};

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
