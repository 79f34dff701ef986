#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "sim/families/trees/workloads/tree_workload.hpp"
#include "sim/protocol/run_context.hpp"

namespace loadstone {

struct PeerMessage {
    /// `placed` tasks may be sent on; the other three kinds that carry tasks are kept. `stolen` may be empty.
    enum class Kind : std::uint8_t { placed, handed_over, stolen, share, reply, steal_request, status };

    Kind kind;
    /// Says a steal request; or with tasks, that the shared data comes too.
    bool lacks_shared_data = false;
    std::uint32_t hops = 0;
    std::uint32_t load = 0;   ///< The sender's
    std::uint32_t count = 0;  ///< This and the next are its tasks among the context's `carried`; a reply has its own
    std::size_t first = 0;
    double value = 0;  ///< A reply's
};

/// What the PEs, which are the workers, share.
struct PeerRun : RunContextFor<PeerMessage> {
    using RunContextFor::RunContextFor;

    static constexpr ActorId nobody = std::numeric_limits<ActorId>::max();

    /// What a task takes along when it is sent.
    struct Origin {
        ActorId replies_to = nobody;
        TaskId parent = 0;  ///< A root's is the task itself
    };

    std::vector<Origin> origins = std::vector<Origin>(workload().size());
    std::vector<TaskId> carried{};
    const TreeWorkload* of_tree = dynamic_cast<const TreeWorkload*>(&workload());  ///< Null for independent tasks

    /// Null for independent tasks, which have a master.
    [[nodiscard]] const TaskTree* tree() const { return of_tree != nullptr ? of_tree->tree.get() : nullptr; }
    /// Who starts the work and awaits its end.
    [[nodiscard]] ActorId starter() const { return tree() != nullptr ? 0 : master(); }

    /// Only until the next message is sent.
    [[nodiscard]] std::span<const TaskId> tasks_in(const PeerMessage& message) const {
        return std::span(carried).subspan(message.first, message.count);
    }

    void send(Actor& self, ActorId to, PeerMessage message, std::span<const TaskId> tasks) {
        const bool is_reply = message.kind == PeerMessage::Kind::reply;
        Bytes payload = message.lacks_shared_data && !tasks.empty() ? workload().shared_bytes() : 0;
        for (const TaskId task : tasks)
            payload += is_reply ? workload().output_bytes(task) : workload().input_bytes(task);
        message.first = carried.size();
        message.count = static_cast<std::uint32_t>(tasks.size());
        carried.insert(carried.end(), tasks.begin(), tasks.end());
        messenger.send(self, to, payload, message);
    }
};

}  // namespace loadstone
