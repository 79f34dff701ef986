#pragma once

#include <map>

#include "sim/families/tasks/actors/task_run.hpp"

namespace loadstone {

/// The memory that chunks and data take on a worker. It is 0 where the host has no limit.
class MemoryUse {
public:
    explicit MemoryUse(const TaskRun& context) : context_(context) {}

    /// What more the worker needs, now that a chunk or the shared data has arrived.
    [[nodiscard]] Bytes claim(const TaskMessage& message);
    /// What is freed.
    [[nodiscard]] Bytes release(WorkerId worker, CarriedTasks chunk) { return count(worker, chunk, -1); }
    /// Its host has gone down.
    void forget(WorkerId worker) { holdings_.erase(worker); }

private:
    /// What several chunks may need, and is held once.
    struct Holding {
        bool shared_data = false;
        std::map<std::size_t, int> common_input_uses;
    };

    [[nodiscard]] bool has_limit(WorkerId worker) const;
    /// Adds or takes away a chunk, and returns the room that its input and results make a difference of.
    Bytes count(WorkerId worker, CarriedTasks chunk, int sign);

    const TaskRun& context_;
    std::map<WorkerId, Holding> holdings_;
};

}  // namespace loadstone
