#pragma once

#include <vector>

#include "sim/protocol/run_monitor.hpp"

namespace loadstone {

/// For a family in which the master sends chunks, each has one result, and a timeout makes up for a lost one. It
/// marks those that are lost, and holds each one's memory from its arrival until its result has gone.
class ChunkMonitor : public RunMonitor {
public:
    template <class Message>
    explicit ChunkMonitor(RunContextFor<Message>& context) : RunMonitor(context), run_(context), held_(workers()) {}

    void message_arrived(MessageId message) override;
    void message_lost(MessageId message, Outage cause) override;
    void actor_down(ActorId actor) override;

    /// The master has the result, and needs it.
    void use(std::size_t computation);
    /// The worker throws it away.
    void drop(ChunkId chunk);

protected:
    /// What the message carries, or has the result of; `no_chunk` if neither.
    [[nodiscard]] virtual ChunkId chunk_in(MessageId message) const = 0;
    [[nodiscard]] virtual Bytes memory_for(const Chunk& chunk) const = 0;

    /// For when nothing is under way: stalls the run if the master is not waiting for a message, and so never will be.
    void stall_if_master_is_stuck();
    [[nodiscard]] std::size_t results_used() const { return results_used_; }

private:
    void release(ChunkId chunk);

    RunContext& run_;
    std::vector<std::vector<ChunkId>> held_;  ///< By each worker
    std::size_t results_used_ = 0;
};

}  // namespace loadstone
