#pragma once

#include <cstddef>
#include <cstdint>
#include <set>

#include "sim/protocol/run_context.hpp"

namespace loadstone {

struct TaskMessage {
    /// The master sends the first three. A poll asks a silent worker whether it is waiting for work.
    enum class Kind : std::uint8_t { chunk, shared_data, poll, request, result };

    Kind kind;
    WorkerId worker;
    std::size_t subject = 0;        ///< A chunk's or a result's place among the Timeline's chunks or computations
    std::size_t chunks_wanted = 0;  ///< By a request or a result; a chunk says how many to ask for ahead
    ChunkId relies_on = no_chunk;   ///< The earlier chunk that carried some of this one's input
    bool carries_shared_data = false;
    bool ends_chunk = false;         ///< A chunk's last result
    bool has_no_work = false;        ///< A request after the worker's host has come up, or in answer to a poll
    bool lacks_shared_data = false;  ///< Says such a request
    bool answers_poll = false;
};

/// What the master and the workers share.
struct TaskRun : RunContextFor<TaskMessage> {
    using RunContextFor::RunContextFor;

    /// For the TaskMonitor: chunks that reached a worker without the data that they rely on.
    std::set<ChunkId> lacking_data;
};

}  // namespace loadstone
