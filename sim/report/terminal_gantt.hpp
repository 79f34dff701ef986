#pragma once

#include <cstddef>
#include <string>

#include "sim/report/page/report_data.hpp"

namespace loadstone {

struct Terminal {
    std::size_t columns;
    bool has_colour;

    /// Of standard output. `COLUMNS` sets the width, and `NO_COLOR` turns colour off, as a pipe does.
    static Terminal of_output();
};

/// The timelines of the points that are shown in full.
std::string terminal_gantt(const ReportData& data, const Terminal& terminal);

}  // namespace loadstone
