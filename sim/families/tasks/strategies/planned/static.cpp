#include "sim/base/division.hpp"
#include "sim/families/tasks/strategies/kinds.hpp"
#include "sim/families/tasks/strategies/planned/plan.hpp"

namespace loadstone {
namespace {

Plan equal_shares(const SchedulerContext& context) {
    const std::vector<double> equal(context.workers.size(), 1);
    return {cut_into_shares(all_tasks(context), apportion(context.tasks, equal))};
}

}  // namespace

MasterKind static_kind() {
    return {{"static", "Equal contiguous shares; the first workers take the remainder.", {}},
            [](const Value&) { return from_plan(equal_shares); }};
}

}  // namespace loadstone
