#pragma once

#include <cstddef>
#include <vector>

#include "sim/families/tasks/actors/master.hpp"
#include "sim/protocol/retry_limit.hpp"
#include "sim/protocol/run_monitor.hpp"

namespace loadstone {

/// Tells from the true future whether a run can still get anywhere. No actor may ask.
class StallDetector {
public:
    StallDetector(const TaskRun& context, const Master& master, const RunMonitor& monitor)
        : context_(context), master_(master), monitor_(monitor), retries_(context.workers()) {}

    /// A poll, or its host's return. True if it is time to give up.
    [[nodiscard]] bool note_retry(WorkerId worker);

    [[nodiscard]] std::size_t retries(WorkerId worker) const { return retries_[worker].in_a_row(master_.tasks_due()); }

    [[nodiscard]] bool has_reachable_worker() const;
    /// Nothing is under way. Will something be?
    [[nodiscard]] bool may_go_on();

private:
    [[nodiscard]] bool will_come_back(WorkerId worker) const;
    [[nodiscard]] bool may_work_again(WorkerId worker) const;

    const TaskRun& context_;
    const Master& master_;
    const RunMonitor& monitor_;
    std::vector<RetryLimit> retries_;  ///< For each worker
    WorkerId likeliest_ = 0;
};

}  // namespace loadstone
