#pragma once

#include <optional>
#include <string>

#include "sim/metrics/summary.hpp"
#include "sim/report/sweep_overview.hpp"
#include "sim/runner/record.hpp"

namespace loadstone {

/// Turns the records of a whole experiment into its tables: one for each point if they fit a screen, else an overview.
class ResultsText {
public:
    ResultsText(const RunGrid& grid, bool all_points);

    /// The records in run order. Returns what can be printed now, often nothing.
    std::string add(const Record& record);

private:
    const RunGrid& grid_;
    PointTally tally_;
    std::optional<SweepOverview> overview_;
    bool shows_each_point_;
};

/// `60 runs (2 points × 3 strategies × 10 trials)`
std::string describe_runs(const RunGrid& grid);

}  // namespace loadstone
