#include "sim/base/division.hpp"
#include "sim/strategy/planned/planned.hpp"

namespace loadstone {
namespace {

Plan equal_shares(const SchedulerContext& context) {
    const std::vector<double> equal(context.workers.size(), 1);
    return {cut_into_shares(all_tasks(context), apportion(context.tasks, equal))};
}

}  // namespace

StrategyKinds::Entry static_strategy() {
    return {{"static", "Equal contiguous shares; the first workers take the remainder.", {}},
            [](const Value&) { return planned_strategy(equal_shares); }};
}

}  // namespace loadstone
