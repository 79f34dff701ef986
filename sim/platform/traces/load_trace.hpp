#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/platform/step_curve.hpp"
#include "sim/platform/traces/headings.hpp"
#include "sim/platform/traces/trace_source.hpp"

namespace loadstone {

/// The load of one machine, as a file has it.
struct LoadTrace {
    std::string file;
    std::string machine{};  ///< Empty unless `machine` chose it among the file's
    Meaning meaning = Meaning::utilization;
    /// In order of time, and not clamped. Each holds until the next. Utilization and availability are fractions.
    std::vector<Step> samples{};
    Seconds step = 0;                    ///< The median gap; 0 for a single sample
    Seconds period = 0;                  ///< After which it may repeat
    std::optional<double> full_scale{};  ///< What stands for a whole CPU in the file: 100 or 1

    // In words.
    std::string source_of_values{};
    std::string source_of_times{};
};

/// The traces of a `trace` load: of each file that it names, and in each of each machine, in natural order.
std::vector<LoadTrace> read_load_traces(const TraceSource& source);

// Its parts. They leave the values as they are written, and `full_scale` empty unless the file says.
bool is_simgrid_profile(std::string_view text, const std::string& file, const TraceSource& source);
LoadTrace trace_of_profile(std::string_view text, const std::string& file, const TraceSource& source);
std::vector<LoadTrace> traces_of_table(std::string text, const std::string& file, const TraceSource& source);

}  // namespace loadstone
