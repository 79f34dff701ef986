#include "sim/compat/workload.hpp"

#include <utility>

#include "sim/families/iterative/workload.hpp"
#include "sim/families/requests/workload.hpp"
#include "sim/families/tasks/workloads/kinds.hpp"
#include "sim/families/tasks/workloads/task_workload.hpp"
#include "sim/families/trees/workloads/tree_workload.hpp"
#include "sim/family/families.hpp"

namespace loadstone::v0_1 {

namespace {

Workload as_released(const loadstone::Workload& workload) {
    Workload released{{}, workload.shared_bytes()};
    for (TaskId task = 0; task < workload.size(); ++task)
        released.tasks.push_back(
            {workload.nominal_cost(task), workload.input_bytes(task), workload.output_bytes(task)});
    if (const auto* own = dynamic_cast<const TaskWorkload*>(&workload)) {
        released.picture = own->picture;
        released.tiling = own->tiling;
        released.common_inputs = own->common_inputs;
        released.merge_flops_per_byte = own->merge_flops_per_byte;
    }
    if (const auto* own = dynamic_cast<const TreeWorkload*>(&workload)) {
        released.tree = own->tree;
        released.overhead_flops = own->overhead_flops;
    }
    if (const auto* own = dynamic_cast<const IterativeWorkload*>(&workload)) released.iterative = own->load;
    if (const auto* own = dynamic_cast<const RequestWorkload*>(&workload)) released.requests = own->calls;
    return released;
}

WorkloadKinds::Entry workload_entry(const std::string& name) {
    return {*loadstone::workload_kinds().find(name), [name](const Value& settings, Inputs& inputs) -> WorkloadSource {
                return [source = loadstone::workload_kinds().builder_of(name)(settings, inputs)](StreamKey trial) {
                    return std::make_shared<const Workload>(as_released(*source(trial)));
                };
            }};
}

}  // namespace

Flops Workload::total_flops() const { return loadstone::Workload(tasks).total_flops(); }
Flops Workload::largest_task() const { return loadstone::Workload(tasks).largest_task(); }
Flops Workload::cost_mean() const { return loadstone::Workload(tasks).cost_mean(); }
Flops Workload::cost_deviation() const { return loadstone::Workload(tasks).cost_deviation(); }

Flops Workload::longest_chain() const {
    TreeWorkload workload(tasks);
    workload.tree = tree;
    return workload.longest_chain();
}

WorkloadSource same_in_every_trial(std::function<Workload()> make) {
    return [make = std::move(make), made = std::make_shared<std::shared_ptr<const Workload>>()](StreamKey) {
        if (!*made) *made = std::make_shared<const Workload>(make());
        return *made;
    };
}

const WorkloadKinds& workload_kinds() {
    static const WorkloadKinds kinds("workload", {tasks_workload(), raytrace_workload(), matrix_workload(),
                                                  tree_workload(), iterative_workload(), requests_workload()});
    return kinds;
}

WorkloadKinds::Entry tasks_workload() { return workload_entry("tasks"); }
WorkloadKinds::Entry raytrace_workload() { return workload_entry("raytrace"); }
WorkloadKinds::Entry matrix_workload() { return workload_entry("matrix"); }
WorkloadKinds::Entry tree_workload() { return workload_entry("tree"); }
WorkloadKinds::Entry iterative_workload() { return workload_entry("iterative"); }
WorkloadKinds::Entry requests_workload() { return workload_entry("requests"); }
ParameterType matrix_grid_shape() { return loadstone::matrix_grid_shape(); }

}  // namespace loadstone::v0_1
