#include "sim/protocol/master_worker/scheduler_context.hpp"
#include "sim/protocol/master_worker/recovering_master.hpp"
#include "sim/protocol/master_worker/task_monitor.hpp"
#include "sim/protocol/master_worker/worker.hpp"
#include "sim/protocol/run.hpp"

namespace loadstone {

namespace {

Timeline run_settled(const RunSetup& setup) {
    TaskRun context(setup);
    const std::unique_ptr<Master> master =
        setup.strategy.recovers() ? std::make_unique<RecoveringMaster>(context) : std::make_unique<Master>(context);
    TaskMonitor monitor(context, *master);

    context.add_workers([&](Actor& self) { WorkerActor(context, self).run(); });
    context.add_master([&](Actor& self) {
        master->run(self);
        monitor.finish();
    });
    context.run(monitor);
    master->dismiss_scheduler();
    return std::move(context.timeline);
}

}  // namespace

Timeline run_master_worker(const RunSetup& setup) {
    if (!setup.strategy.settle) return run_settled(setup);
    const Sensors at_start(
        setup.environment.conditions, [] { return 0.0; }, setup.earlier_trials);
    const Strategy chosen =
        setup.strategy.settle(scheduler_context(setup, at_start, ordered_workers(setup.environment, WorkerOrder::listed)));
    return run_settled({setup.platform, setup.environment, chosen, setup.messages, setup.trial, setup.earlier_trials,
                        setup.time_limit, setup.agent, setup.crowded});
}

}  // namespace loadstone
