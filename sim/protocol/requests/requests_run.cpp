#include "sim/protocol/requests/request_client.hpp"

namespace loadstone {
namespace {

/// Every request ends by a result or a timeout, so only the client's own trouble can stall the run.
class RequestMonitor final : public ChunkMonitor {
public:
    explicit RequestMonitor(RequestRun& context) : ChunkMonitor(context), context_(context) {}

    void idle() override { stall_if_master_is_stuck(); }

private:
    [[nodiscard]] ChunkId chunk_in(MessageId message) const override { return context_.messenger.message(message).chunk; }
    [[nodiscard]] Bytes memory_for(const Chunk& /*chunk*/) const override {
        return context_.call().input_bytes + context_.call().output_bytes;
    }

    RequestRun& context_;
};

class Daemon final : public NodeOf<LocalServer> {
public:
    using NodeOf::NodeOf;

    [[nodiscard]] Offer offer() const override { return context_.offer_of(id_); }
};

std::vector<Seconds> idle_transfer_times(const RunSetup& setup) {
    const RunEnvironment& environment = setup.environment;
    const Task& call = environment.workload.tasks.front();
    std::vector<Seconds> transfer_times;
    for (const Worker& server : environment.roles.workers)
        transfer_times.push_back(
            setup.platform.transfer_time(environment.roles.master, server.host, call.input_bytes + call.output_bytes));
    return transfer_times;
}

/// One request at a time, in order of arrival.
[[noreturn]] void run_solver(RequestRun& context, Actor& self) {
    RequestRun::Solver& solver = context.solvers[self.id()];
    for (;;) {
        solver = {&self, false};
        const ChunkId chunk = context.messenger.message(context.messenger.receive(self).value()).chunk;
        solver.is_busy = true;
        const std::size_t computation = context.compute(self, {chunk, 0, 1, context.call().flops, context.simulation.now()});
        context.messenger.send(self, context.grid.client(), context.call().output_bytes, {chunk, computation});
    }
}

}  // namespace

Timeline run_requests(const RunSetup& setup) {
    // Before the simulation loads the links, of which the client knows nothing.
    const std::vector<Seconds> transfer_times = idle_transfer_times(setup);
    RequestRun context(setup);
    RequestMonitor monitor(context);
    const std::unique_ptr<DiscoveryScheme> scheme = context.discovery().make_scheme(context.grid);

    context.add_workers([&](Actor& self) { run_solver(context, self); });
    context.add_master([&](Actor& self) {
        RequestClient(context, monitor, self, scheme->finder(), transfer_times).make_requests();
        monitor.finish();
    });
    for (WorkerId server = 0; server < context.grid.servers; ++server) {
        context.simulation.add_actor(context.host_of(server), [&, server](Actor& self) {
            Daemon(context, self, server).run(*scheme->advertiser(server, self.up_since_start()));
        });
    }
    context.simulation.add_actor(setup.agent, [&](Actor& self) {
        NodeOf<LocalNode>(context, self, context.grid.agent()).run(*scheme->agent(self.up_since_start()));
    });
    context.run(monitor);
    return std::move(context.timeline);
}

}  // namespace loadstone
