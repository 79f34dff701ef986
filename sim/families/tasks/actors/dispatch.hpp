#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "sim/families/tasks/actors/task_run.hpp"

namespace loadstone {

/// The master's sending of tasks and data. It knows which data each worker should hold, and sends only the rest.
class Dispatch {
public:
    explicit Dispatch(TaskRun& context) : context_(context), holdings_(context.workers()) {}

    /// Sends the shared data ahead of the chunks, if the strategy does that.
    void distribute(Actor& self, const std::vector<WorkerId>& workers);
    /// For the chunks from now on.
    void set_prefetch(std::size_t prefetch) { prefetch_ = prefetch; }
    /// Enters the chunk in the Timeline.
    MessageId send_chunk(Actor& self, WorkerId worker, std::vector<TaskId> tasks, bool is_copy);
    /// Takes note of what a worker says that it has lost.
    void heard(const TaskMessage& message);
    [[nodiscard]] Seconds assigned(ChunkId chunk) const { return sent_[chunk].assigned; }
    /// The results of so many of its tasks were needed. True if all have now been.
    bool note_used(ChunkId chunk, std::size_t tasks) { return (sent_[chunk].unused -= tasks) == 0; }
    [[nodiscard]] ChunkId latest_chunk(WorkerId worker) const { return holdings_[worker].latest_chunk; }

private:
    struct SentChunk {
        Seconds assigned;
        std::size_t unused;  ///< Tasks
    };
    struct Holding {
        ChunkId latest_chunk = no_chunk;
        bool shared_data = false;
        std::optional<std::size_t> common_input;
        ChunkId carrier = no_chunk;  ///< Of the common input
    };

    /// The bytes of these tasks' input that the worker will have already.
    Bytes reuse_common_input(const std::vector<TaskId>& tasks, TaskMessage& chunk);

    TaskRun& context_;
    std::vector<Holding> holdings_;
    std::vector<SentChunk> sent_;
    std::size_t prefetch_ = 0;
};

}  // namespace loadstone
