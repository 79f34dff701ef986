#pragma once

#include <cstddef>
#include <vector>

#include "protocol/master_worker/master.hpp"
#include "protocol/scorer.hpp"
#include "protocol/setbacks.hpp"

namespace loadstone {

/// Tells from the true future whether a run can still get anywhere. No actor may ask.
class Prospects {
public:
    Prospects(const Stage& stage, const Master& master, const Scorer& scorer)
        : stage_(stage), master_(master), scorer_(scorer), setbacks_(stage.workers()) {}

    /// A poll, or its host's return. True if it is time to give up.
    [[nodiscard]] bool note_setback(WorkerId worker);

    [[nodiscard]] std::size_t setbacks(WorkerId worker) const {
        return setbacks_[worker].in_a_row(master_.tasks_due());
    }

    [[nodiscard]] bool has_reachable_worker() const;
    /// Nothing is under way. Will something be?
    [[nodiscard]] bool may_go_on();

private:
    [[nodiscard]] bool will_come_back(WorkerId worker) const;
    [[nodiscard]] bool may_work_again(WorkerId worker) const;

    const Stage& stage_;
    const Master& master_;
    const Scorer& scorer_;
    std::vector<Setbacks> setbacks_;  ///< For each worker
    WorkerId likeliest_ = 0;
};

}  // namespace loadstone
