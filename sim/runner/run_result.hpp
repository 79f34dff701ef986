#pragma once

#include <cstddef>

#include "sim/family/work_family.hpp"

namespace loadstone {

/// What a Result is to hold beside its figures.
struct Details {
    bool chunks = false;
    bool of_family = false;
    bool trace = false;
    std::size_t summary_marks = 0;  ///< 0 for no summary of the timeline
};

/// Simulates a run with the actors of the strategy's family, and measures it as the workload's does. A process can do
/// this once.
Result result_of(const RunSetup& setup, const WorkFamily& of_strategy, const WorkFamily& of_workload,
                 const Details& details);

}  // namespace loadstone
