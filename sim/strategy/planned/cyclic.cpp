#include "sim/strategy/planned/planned.hpp"

namespace loadstone {
namespace {

Plan dealt_in_turn(const SchedulerContext& context) {
    Plan plan{std::vector<std::vector<TaskId>>(context.workers.size())};
    for (TaskId task = 0; task < context.tasks; ++task) plan.shares[task % plan.shares.size()].push_back(task);
    return plan;
}

}  // namespace

StrategyKinds::Entry cyclic_strategy() {
    return {{"cyclic", "Task k goes to worker k mod P.", {}},
            [](const Value&) { return planned_strategy(dealt_in_turn); }};
}

}  // namespace loadstone
