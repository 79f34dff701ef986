#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/platform/traces/monitors/locale_clock.hpp"
#include "sim/platform/traces/trace_source.hpp"

namespace loadstone {

/// One report of `sar` or `mpstat`, which has its date once, and then only times of day.
struct ReportClocks {
    struct Row {
        LocaleClock clock;
        SourceLocation place;
    };

    std::string date{};                  ///< As the locale writes it; empty if there is no banner
    std::optional<LocaleClock> start{};  ///< Of the first interval, which may begin before midnight and end after
    std::vector<Row> rows{};
};

/// The date and time of each row of these reports, as in `2025-03-01 10:00:00`.
std::vector<std::string> dated_times(std::vector<ReportClocks> reports, const std::string& file,
                                     const TraceSource& source);

}  // namespace loadstone
