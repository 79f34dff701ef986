#include <numeric>

#include "base/division.hpp"
#include "protocol/peers/pe.hpp"
#include "strategy/planned/planned.hpp"

namespace loadstone {
namespace {

/// The master of independent tasks only deals them out, to the PEs that are up at the start, and collects the results.
void deal_and_collect(PeerStage& stage, PeerReferee& referee, Actor& self) {
    std::vector<PeId> up;
    for (PeId pe = 0; pe < stage.workers(); ++pe) {
        if (stage.setup.setting.is_up_at_start(pe)) up.push_back(pe);
    }
    if (up.empty()) return;
    const Workload& workload = stage.workload();
    std::vector<TaskId> tasks(workload.tasks.size());
    std::iota(tasks.begin(), tasks.end(), 0);
    for (const TaskId task : tasks) stage.origins[task] = {self.id(), task};
    const auto shares = cut_into_shares(tasks, apportion(tasks.size(), std::vector<double>(up.size(), 1)));
    // An empty share says that it is time to steal.
    for (std::size_t i = 0; i < up.size(); ++i) stage.send(self, up[i], {PeerMessage::Kind::share, true}, shares[i]);
    for (std::size_t due = tasks.size(); due > 0; --due) {
        const TaskId task = stage.tasks_in(stage.post.message(stage.post.receive(self).value())).front();
        stage.post.spend(self, workload.merge_flops_per_byte * workload.tasks[task].output_bytes);
        referee.reply_taken(task);
        referee.task_counts(task);
    }
    referee.finish();
}

}  // namespace

Timeline run_peers(const RunSetup& setup) {
    PeerStage stage(setup);
    PeerReferee referee(stage);
    stage.add_workers([&](Actor& self) { Pe(stage, referee, self).run(); });
    if (stage.tree() == nullptr) stage.add_master([&](Actor& self) { deal_and_collect(stage, referee, self); });
    stage.run(referee);
    referee.close();
    return std::move(stage.timeline);
}

}  // namespace loadstone
