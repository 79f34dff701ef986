#include "protocol/stage.hpp"

#include <fmt/core.h>

namespace loadstone {

Stage::Stage(const RunSetup& run_setup)
    : setup(run_setup),
      simulation(setup.platform, setup.setting.conditions, setup.messages.max_in_flight, setup.crowded) {}

void Stage::add_workers(const Life& life) {
    const Roles& roles = setup.setting.roles;
    for (const Worker& worker : roles.workers) {
        const bool gives_way = worker.host == roles.master && roles.master_work == MasterWork::low_priority;
        simulation.add_actor(worker.host, life, gives_way ? Priority::low : Priority::normal);
    }
}

void Stage::run(Observer& referee) {
    if (!simulation.run(referee, setup.time_limit)) {
        timeline.status = Status::time_limit;
        timeline.reason = fmt::format("not finished at the time limit of {} s", setup.time_limit);
    }
    timeline.close(simulation.now());
}

std::size_t Stage::compute(Actor& self, const Computation& computation) {
    const EndsWithScope<Computation> running(timeline.computations, computation, simulation);
    self.compute(computation.flops);
    timeline.computations[running.index()].finished = true;
    return running.index();
}

}  // namespace loadstone
