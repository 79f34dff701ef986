#pragma once

#include <map>
#include <vector>

#include "protocol/master_worker/backlog.hpp"
#include "protocol/master_worker/master.hpp"
#include "protocol/master_worker/roll.hpp"

namespace loadstone {

/// A master that hands work out again: copies of it to idle workers (`replicate`; Piotrowski and Dandamudi, 1997,
/// §3.1.2), or when its result is overdue (`reassign_after`).
class RecoveringMaster final : public Master {
public:
    explicit RecoveringMaster(TaskStage& stage);

    [[nodiscard]] bool has_work_for(WorkerId /*worker*/) const override { return true; }

private:
    void serve(Actor& self) override;
    void hand_out_first_chunks(Actor& self);
    void handle(Actor& self, const Message& message);
    /// Sends at most one message, and says whether there may be more to do.
    bool act_unasked(Actor& self);
    bool hand_out_overdue(Actor& self);
    bool hand_out_fresh(Actor& self, WorkerId worker);
    bool poll(Actor& self);
    void hand_out(Actor& self, WorkerId worker, LotId lot);
    [[nodiscard]] Seconds now() const { return stage().simulation.now(); }

    Backlog backlog_;
    Roll roll_;
    std::vector<LotId> lot_of_chunk_;
    std::map<WorkerId, LotId> unsent_shares_;  ///< Of workers that were down at the start
    std::deque<WorkerId> put_off_;             ///< Those whose requests waited because a lot was overdue
};

}  // namespace loadstone
