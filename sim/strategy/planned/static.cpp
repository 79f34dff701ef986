#include "base/division.hpp"
#include "strategy/planned/planned.hpp"

namespace loadstone {
namespace {

Plan equal_shares(const Situation& situation) {
    const std::vector<double> equal(situation.workers.size(), 1);
    return {cut_into_shares(all_tasks(situation), apportion(situation.tasks, equal))};
}

}  // namespace

StrategyKinds::Entry static_strategy() {
    return {{"static", "Equal contiguous shares; the first workers take the remainder.", {}},
            [](const Value&) { return planned_strategy(equal_shares); }};
}

}  // namespace loadstone
