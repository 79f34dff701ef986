#include "sim/protocol/run_context.hpp"

#include <fmt/core.h>

namespace loadstone {

RunContext::RunContext(const RunSetup& run_setup)
    : setup(run_setup),
      simulation(setup.platform, setup.environment.conditions, setup.messages.max_in_flight, setup.crowded) {}

void RunContext::add_workers(const ActorCode& code) {
    const Roles& roles = setup.environment.roles;
    for (const Worker& worker : roles.workers) {
        const bool gives_way = worker.host == roles.master && roles.master_work == MasterWork::low_priority;
        simulation.add_actor(worker.host, code, gives_way ? Priority::low : Priority::normal);
    }
}

void RunContext::run(Observer& monitor) {
    if (!simulation.run(monitor, setup.time_limit)) {
        timeline.status = Status::time_limit;
        timeline.reason = fmt::format("not finished at the time limit of {} s", setup.time_limit);
    }
    timeline.close(simulation.now());
}

std::size_t RunContext::compute(Actor& self, const Computation& computation) {
    const EndsWithScope<Computation> running(timeline.computations, computation, simulation);
    self.compute(computation.flops);
    timeline.computations[running.index()].finished = true;
    return running.index();
}

}  // namespace loadstone
