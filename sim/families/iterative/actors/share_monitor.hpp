#pragma once

#include <string_view>

#include "sim/families/iterative/actors/share_run.hpp"
#include "sim/protocol/chunk_monitor.hpp"
#include "sim/protocol/retry_limit.hpp"

namespace loadstone {

/// Ends a run of a divisible load that no client can finish. The actors tell it things, and never ask it.
class ShareMonitor final : public ChunkMonitor {
public:
    explicit ShareMonitor(ShareRun& context) : ChunkMonitor(context), context_(context) {}

    void actor_up(ActorId actor) override;
    void idle() override;

private:
    [[nodiscard]] ChunkId chunk_in(MessageId message) const override {
        return context_.messenger.message(message).chunk;
    }
    [[nodiscard]] Bytes memory_for(const Chunk& chunk) const override {
        return context_.input_of(chunk.size()) + context_.output_of(chunk.size());
    }

    /// Empty if it may work again.
    [[nodiscard]] std::string_view why_lost_for_good(WorkerId client) const;
    void note_retry();

    ShareRun& context_;
    RetryLimit retries_;  ///< Returns of hosts, and idle moments
};

}  // namespace loadstone
