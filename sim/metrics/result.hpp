#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/metrics/common_figures.hpp"
#include "sim/metrics/run_environment.hpp"
#include "sim/metrics/timeline.hpp"
#include "sim/metrics/timeline_summary.hpp"
#include "sim/metrics/worker_figures.hpp"

namespace loadstone {

struct WorkerResult {
    std::string name;
    WorkerFigures figures;
};

/// All that happened in a run, for other tools.
struct Trace {
    Timeline timeline;
    std::string master;             ///< Empty if there is none
    std::vector<Flops> task_flops;  ///< For each chunk in turn, the cost there of each task that it lists
};

/// What only one family has of a run, beside its figures.
struct FamilyDetails {
    std::string family;
    std::string bytes;  ///< As `wire` packs them
};

struct Result {
    Status status = Status::error;
    std::string reason;
    RunFigures figures{};
    std::vector<WorkerResult> workers{};
    std::vector<Choice> choices{};
    // Each only if it was asked for.
    std::vector<Chunk> chunks{};
    FamilyDetails family_details{};
    std::optional<TimelineSummary> timeline_summary{};
    std::optional<Trace> trace{};
};

/// The common figures. It leaves out what must be asked for.
Result measure(const Timeline& timeline, const RunEnvironment& environment, std::optional<Seconds> bound);

/// Sets the speedup and the efficiency, by the work that counts, if the run finished and took time.
void measure_speedup(Flops work, const RunEnvironment& environment, RunFigures& figures);

}  // namespace loadstone
