#pragma once

#include <memory>
#include <optional>

#include "sim/families/tasks/workloads/common_inputs.hpp"
#include "sim/families/tasks/workloads/image.hpp"
#include "sim/workload/workload.hpp"

namespace loadstone {

/// Independent tasks.
struct TaskWorkload : Workload {
    using Workload::Workload;

    std::shared_ptr<const Picture> picture;  ///< What the tasks render, if they do
    std::optional<Tiling> tiling;
    CommonInputs common_inputs;
    Flops merge_flops_per_byte = 0;  ///< What the master pays for each byte of a result that it uses
};

}  // namespace loadstone
