#include "protocol/master_worker/briefing.hpp"
#include "protocol/master_worker/recovering_master.hpp"
#include "protocol/master_worker/referee.hpp"
#include "protocol/master_worker/worker.hpp"
#include "protocol/run.hpp"

namespace loadstone {

namespace {

Timeline run_settled(const RunSetup& setup) {
    TaskStage stage(setup);
    const std::unique_ptr<Master> master =
        setup.strategy.recovers() ? std::make_unique<RecoveringMaster>(stage) : std::make_unique<Master>(stage);
    Referee referee(stage, *master);

    stage.add_workers([&](Actor& self) { WorkerLife(stage, self).run(); });
    stage.add_master([&](Actor& self) {
        master->run(self);
        referee.finish();
    });
    stage.run(referee);
    master->dismiss_scheduler();
    return std::move(stage.timeline);
}

}  // namespace

Timeline run_master_worker(const RunSetup& setup) {
    if (!setup.strategy.settle) return run_settled(setup);
    const Sensors at_start(
        setup.setting.conditions, [] { return 0.0; }, setup.earlier_trials);
    const Strategy chosen =
        setup.strategy.settle(situation_for(setup, at_start, ordered_workers(setup.setting, WorkerOrder::listed)));
    return run_settled({setup.platform, setup.setting, chosen, setup.messages, setup.trial, setup.earlier_trials,
                        setup.time_limit, setup.agent, setup.crowded});
}

}  // namespace loadstone
