#pragma once

#include <memory>

#include "sim/families/trees/workloads/task_tree.hpp"
#include "sim/workload/workload.hpp"

namespace loadstone {

struct TreeWorkload : Workload {
    using Workload::Workload;

    /// The most work in tasks that must follow one another.
    [[nodiscard]] Flops longest_chain() const;

    std::shared_ptr<const TaskTree> tree;
    Flops overhead_flops = 0;  ///< For managing each task
};

WorkloadKinds::Entry tree_workload();

}  // namespace loadstone
