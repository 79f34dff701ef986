#pragma once

#include "sim/families/iterative/divisible_load.hpp"
#include "sim/workload/workload.hpp"

namespace loadstone {

/// Each iteration is whole as one task.
struct IterativeWorkload : Workload {
    IterativeWorkload(DivisibleLoad each, std::size_t iterations);

    /// One for each item of each iteration.
    [[nodiscard]] std::size_t task_count() const override { return size() * load.items; }

    DivisibleLoad load;
};

WorkloadKinds::Entry iterative_workload();

}  // namespace loadstone
