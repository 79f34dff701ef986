#include "sim/workload/workload.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace loadstone {

Flops Workload::total_flops() const {
    Flops total = 0;
    for (const Task& task : tasks) total += task.flops;
    return total;
}

Flops Workload::largest_task() const { return std::ranges::max(tasks, {}, &Task::flops).flops; }

Flops Workload::longest_chain() const {
    std::vector<Flops> from(tasks.size());
    for (std::size_t task = tasks.size(); task-- > 0;) {
        const auto children = std::span(from).subspan(tree->nodes[task].first_child, tree->nodes[task].children);
        from[task] = tasks[task].flops + (children.empty() ? 0 : std::ranges::max(children));
    }
    Flops sum = 0;
    for (const TaskId root : tree->roots) sum += from[root];
    return sum;
}

Flops Workload::cost_deviation() const {
    if (std::ranges::min(tasks, {}, &Task::flops).flops == largest_task()) return 0;
    const Flops mean = cost_mean();
    double square_sum = 0;
    for (const Task& task : tasks) square_sum += (task.flops - mean) * (task.flops - mean);
    return std::sqrt(square_sum / static_cast<double>(tasks.size()));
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

}  // namespace loadstone
