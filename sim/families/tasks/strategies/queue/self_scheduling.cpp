#include "sim/families/tasks/strategies/kinds.hpp"
#include "sim/families/tasks/strategies/queue/chunk_rule.hpp"

namespace loadstone {

MasterKind fixed_size_kind(Kind kind, std::size_t chunk, std::size_t prefetch) {
    kind.parameters.insert(kind.parameters.begin(),
                           {"chunk", shape::whole(1, most_tasks), std::to_string(chunk), "The tasks in a chunk."});
    return queue_kind(std::move(kind), prefetch, [](const Value& settings, const SchedulerContext&) {
        return std::make_unique<FixedSize>(settings["chunk"].count());
    });
}

MasterKind self_scheduling_kind() {
    return fixed_size_kind(
        {.name = "self-scheduling", .help = "A worker that returns a result gets the next chunk.", .aliases = {"ss"}},
        1, 0);
}

/// Shao, Wolski and Berman, 1998, §3.2.
MasterKind work_queue_kind() {
    return fixed_size_kind(
        {"work-queue", "Self-scheduling in which a worker asks for its next chunk as it starts one.", {}}, 1, 1);
}

}  // namespace loadstone
