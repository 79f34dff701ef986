#include "sim/families/tasks/strategies/kinds.hpp"
#include "sim/families/tasks/strategies/planned/plan.hpp"

namespace loadstone {
namespace {

Plan dealt_in_turn(const SchedulerContext& context) {
    Plan plan{std::vector<std::vector<TaskId>>(context.workers.size())};
    for (TaskId task = 0; task < context.tasks; ++task) plan.shares[task % plan.shares.size()].push_back(task);
    return plan;
}

}  // namespace

MasterKind cyclic_kind() {
    return {{"cyclic", "Task k goes to worker k mod P.", {}}, [](const Value&) { return from_plan(dealt_in_turn); }};
}

}  // namespace loadstone
