#include "protocol/requests/caller.hpp"

namespace loadstone {
namespace {

/// Every request ends by a result or a timeout, so only the client's own trouble can stall the run.
class CallReferee final : public ChunkScorer {
public:
    explicit CallReferee(CallStage& stage) : ChunkScorer(stage), stage_(stage) {}

    void idle() override { stall_if_master_is_stuck(); }

private:
    [[nodiscard]] ChunkId chunk_in(MessageId message) const override { return stage_.post.message(message).chunk; }
    [[nodiscard]] Bytes memory_for(const Chunk& /*chunk*/) const override {
        return stage_.call().input_bytes + stage_.call().output_bytes;
    }

    CallStage& stage_;
};

class Daemon final : public NodeOf<OwnServer> {
public:
    using NodeOf::NodeOf;

    [[nodiscard]] Offer offer() const override { return stage_.offer_of(id_); }
};

std::vector<Seconds> idle_journeys(const RunSetup& setup) {
    const Setting& setting = setup.setting;
    const Task& call = setting.workload.tasks.front();
    std::vector<Seconds> journeys;
    for (const Worker& server : setting.roles.workers)
        journeys.push_back(
            setup.platform.transfer_time(setting.roles.master, server.host, call.input_bytes + call.output_bytes));
    return journeys;
}

/// One request at a time, in order of arrival.
[[noreturn]] void live_as_solver(CallStage& stage, Actor& self) {
    CallStage::Solver& solver = stage.solvers[self.id()];
    for (;;) {
        solver = {&self, false};
        const ChunkId chunk = stage.post.message(stage.post.receive(self).value()).chunk;
        solver.is_busy = true;
        const std::size_t computation = stage.compute(self, {chunk, 0, 1, stage.call().flops, stage.simulation.now()});
        stage.post.send(self, stage.grid.client(), stage.call().output_bytes, {chunk, computation});
    }
}

}  // namespace

Timeline run_requests(const RunSetup& setup) {
    // Before the simulation loads the links, of which the client knows nothing.
    const std::vector<Seconds> journeys = idle_journeys(setup);
    CallStage stage(setup);
    CallReferee referee(stage);
    const std::unique_ptr<DiscoveryScheme> scheme = stage.discovery().make_scheme(stage.grid);

    stage.add_workers([&](Actor& self) { live_as_solver(stage, self); });
    stage.add_master([&](Actor& self) {
        Caller(stage, referee, self, scheme->finder(), journeys).make_requests();
        referee.finish();
    });
    for (WorkerId server = 0; server < stage.grid.servers; ++server) {
        stage.simulation.add_actor(stage.host_of(server), [&, server](Actor& self) {
            Daemon(stage, self, server).run(*scheme->advertiser(server, self.up_since_start()));
        });
    }
    stage.simulation.add_actor(setup.agent, [&](Actor& self) {
        NodeOf<OwnNode>(stage, self, stage.grid.agent()).run(*scheme->agent(self.up_since_start()));
    });
    stage.run(referee);
    return std::move(stage.timeline);
}

}  // namespace loadstone
