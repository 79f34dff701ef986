#pragma once

#include <cstddef>
#include <functional>

#include "engine/simulation.hpp"
#include "protocol/post.hpp"
#include "protocol/run.hpp"

namespace loadstone {

/// What the actors of any protocol share. A worker's actor has the worker's number, and the master's comes next.
class Stage {
public:
    using Life = std::function<void(Actor&)>;

    explicit Stage(const RunSetup& run_setup);

    [[nodiscard]] const Workload& workload() const { return setup.setting.workload; }
    [[nodiscard]] WorkerId workers() const { return static_cast<WorkerId>(setup.setting.roles.workers.size()); }
    [[nodiscard]] ActorId master() const { return workers(); }
    [[nodiscard]] HostId host_of(Lane lane) const { return setup.setting.host_of(lane); }

    void add_workers(const Life& life);
    /// After the workers.
    void add_master(const Life& life) { simulation.add_actor(setup.setting.roles.master, life); }
    /// Until the referee or the time limit ends it.
    void run(Observer& referee);

    /// Carries it out, and returns its place in the Timeline. If the host goes down, it stays there unfinished.
    std::size_t compute(Actor& self, const Computation& computation);

    const RunSetup& setup;
    Timeline timeline;
    Simulation simulation;
};

/// With the post for one protocol's messages.
template <class Message>
class StageFor : public Stage {
public:
    using Stage::Stage;

    Post<Message> post{setup.messages, simulation, timeline};
};

}  // namespace loadstone
