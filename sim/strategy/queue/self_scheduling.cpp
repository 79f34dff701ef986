#include "sim/strategy/queue/queue.hpp"

namespace loadstone {

StrategyKinds::Entry fixed_size_strategy(Kind kind, std::size_t chunk, std::size_t prefetch) {
    kind.parameters.insert(kind.parameters.begin(),
                           {"chunk", shape::whole(1, most_tasks), std::to_string(chunk), "The tasks in a chunk."});
    return queue_strategy(std::move(kind), prefetch, [](const Value& settings, const SchedulerContext&) {
        return std::make_unique<FixedSize>(settings["chunk"].count());
    });
}

StrategyKinds::Entry self_scheduling_strategy() {
    return fixed_size_strategy({"self-scheduling", "A worker that returns a result gets the next chunk.", {}}, 1, 0);
}

/// Shao, Wolski and Berman, 1998, §3.2.
StrategyKinds::Entry work_queue_strategy() {
    return fixed_size_strategy(
        {"work-queue", "Self-scheduling in which a worker asks for its next chunk as it starts one.", {}}, 1, 1);
}

}  // namespace loadstone
