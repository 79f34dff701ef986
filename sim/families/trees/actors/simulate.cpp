#include "sim/families/trees/actors/simulate.hpp"

#include <numeric>

#include "sim/base/division.hpp"
#include "sim/families/tasks/strategies/planned/plan.hpp"
#include "sim/families/tasks/workloads/task_workload.hpp"
#include "sim/families/trees/actors/pe.hpp"
#include "sim/families/trees/figures.hpp"
#include "sim/strategy/checks.hpp"

namespace loadstone {
namespace {

/// The master of independent tasks only deals them out, to the PEs that are up at the start, and collects the results.
void deal_and_collect(PeerRun& context, PeerMonitor& monitor, Actor& self) {
    std::vector<PeId> up;
    for (PeId pe = 0; pe < context.workers(); ++pe) {
        if (context.setup.environment.is_up_at_start(pe)) up.push_back(pe);
    }
    if (up.empty()) return;
    const auto& workload = context.setup.environment.workload_as<TaskWorkload>();
    std::vector<TaskId> tasks(workload.size());
    std::iota(tasks.begin(), tasks.end(), 0);
    for (const TaskId task : tasks) context.origins[task] = {self.id(), task};
    const auto shares = cut_into_shares(tasks, apportion(tasks.size(), std::vector<double>(up.size(), 1)));
    // An empty share says that it is time to steal.
    for (std::size_t i = 0; i < up.size(); ++i) context.send(self, up[i], {PeerMessage::Kind::share, true}, shares[i]);
    for (std::size_t due = tasks.size(); due > 0; --due) {
        const TaskId task =
            context.tasks_in(context.messenger.message(context.messenger.receive(self).value())).front();
        context.messenger.spend(self, workload.merge_flops_per_byte * workload.output_bytes(task));
        monitor.reply_taken(task);
        monitor.task_counts(task);
    }
    monitor.finish();
}

}  // namespace

Timeline run_peers(const RunSetup& setup) {
    if (!setup.strategy_as<Balancing>().make_balancer) reject_missing("balancer");
    PeerRun context(setup);
    PeerMonitor monitor(context);
    context.add_workers([&](Actor& self) { Pe(context, monitor, self).run(); });
    if (context.tree() == nullptr) context.add_master([&](Actor& self) { deal_and_collect(context, monitor, self); });
    context.run(monitor);
    monitor.close();
    return context.take_timeline(TreeLog{monitor.answer()});
}

}  // namespace loadstone
