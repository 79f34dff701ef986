#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/families/iterative/divisible_load.hpp"
#include "sim/families/requests/service_calls.hpp"
#include "sim/families/tasks/workloads/common_inputs.hpp"
#include "sim/families/tasks/workloads/image.hpp"
#include "sim/families/trees/workloads/task_tree.hpp"
#include "sim/settings/inputs.hpp"
#include "sim/settings/parameter.hpp"
#include "sim/workload/task.hpp"

// The workloads of release 0.1.0, where one type served every family of work.

namespace loadstone::v0_1 {

struct Workload {
    std::vector<Task> tasks;
    Bytes shared_bytes = 0;
    std::shared_ptr<const Picture> picture{};
    std::optional<Tiling> tiling{};
    CommonInputs common_inputs{};
    Flops merge_flops_per_byte = 0;
    std::shared_ptr<const TaskTree> tree{};
    Flops overhead_flops = 0;
    std::optional<DivisibleLoad> iterative{};
    std::optional<ServiceCalls> requests{};

    [[nodiscard]] std::size_t task_count() const { return tasks.size() * (iterative ? iterative->items : 1); }
    [[nodiscard]] Flops total_flops() const;
    [[nodiscard]] Flops largest_task() const;
    [[nodiscard]] Flops longest_chain() const;
    [[nodiscard]] Flops cost_mean() const;
    [[nodiscard]] Flops cost_deviation() const;
};

using WorkloadSource = std::function<std::shared_ptr<const Workload>(StreamKey trial)>;
using WorkloadKinds = Registry<std::function<WorkloadSource(const Value& settings, Inputs& inputs)>>;

WorkloadSource same_in_every_trial(std::function<Workload()> make);
const WorkloadKinds& workload_kinds();

WorkloadKinds::Entry tasks_workload();
WorkloadKinds::Entry raytrace_workload();
WorkloadKinds::Entry matrix_workload();
WorkloadKinds::Entry tree_workload();
WorkloadKinds::Entry iterative_workload();
WorkloadKinds::Entry requests_workload();
ParameterType matrix_grid_shape();

}  // namespace loadstone::v0_1
