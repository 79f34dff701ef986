#pragma once

#include <string_view>

#include "protocol/chunk_scorer.hpp"
#include "protocol/iterative/share_stage.hpp"
#include "protocol/setbacks.hpp"

namespace loadstone {

/// Ends a run of a divisible load that no client can finish. The actors tell it things, and never ask it.
class ShareReferee final : public ChunkScorer {
public:
    explicit ShareReferee(ShareStage& stage) : ChunkScorer(stage), stage_(stage) {}

    void actor_up(ActorId actor) override;
    void idle() override;

private:
    [[nodiscard]] ChunkId chunk_in(MessageId message) const override { return stage_.post.message(message).chunk; }
    [[nodiscard]] Bytes memory_for(const Chunk& chunk) const override {
        return stage_.input_of(chunk.size()) + stage_.output_of(chunk.size());
    }

    /// Empty if it may work again.
    [[nodiscard]] std::string_view why_lost_for_good(WorkerId client) const;
    void note_setback();

    ShareStage& stage_;
    Setbacks setbacks_;  ///< Returns of hosts, and idle moments
};

}  // namespace loadstone
