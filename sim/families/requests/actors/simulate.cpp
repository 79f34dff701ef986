#include "sim/families/requests/actors/simulate.hpp"

#include "sim/families/requests/actors/request_client.hpp"

namespace loadstone {
namespace {

/// Every request that is assigned ends by a result or a timeout, so only the client's own trouble is watched for.
class RequestMonitor final : public ChunkMonitor {
public:
    explicit RequestMonitor(RequestRun& context) : ChunkMonitor(context), context_(context) {}

    void idle() override { stall_if_master_is_stuck(); }

private:
    [[nodiscard]] ChunkId chunk_in(MessageId message) const override {
        return context_.messenger.message(message).chunk;
    }
    [[nodiscard]] Bytes memory_for(const Chunk& chunk) const override {
        return context_.workload().input_bytes(chunk.tasks.front()) +
               context_.workload().output_bytes(chunk.tasks.front());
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
    const Bytes size = environment.workload.input_bytes(0) + environment.workload.output_bytes(0);
    std::vector<Seconds> transfer_times;
    transfer_times.reserve(environment.roles.workers.size());
    for (const Worker& server : environment.roles.workers)
        transfer_times.push_back(setup.platform.transfer_time(environment.roles.master, server.host, size));
    return transfer_times;
}

/// One request at a time, in order of arrival.
[[noreturn]] void run_solver(RequestRun& context, Actor& self) {
    RequestRun::Solver& solver = context.solvers[self.id()];
    for (;;) {
        solver = {&self, false};
        RequestMessage call = context.messenger.message(context.messenger.receive(self).value());
        solver.is_busy = true;
        const Flops cost = context.workload().cost_on(call.request, context.host_of(self.id()));
        call.computation = context.compute(self, {call.chunk, 0, 1, cost, context.simulation.now()});
        context.messenger.send(self, context.nodes.client(), context.workload().output_bytes(call.request), call);
    }
}

}  // namespace

Timeline run_requests(const RunSetup& setup) {
    // Before the simulation loads the links, of which the client knows nothing.
    const std::vector<Seconds> transfer_times = idle_transfer_times(setup);
    RequestRun context(setup);
    RequestMonitor monitor(context);
    const Discovery& discovery = context.discovery();
    if (!discovery.make_scheme) reject_missing("scheme");
    const std::unique_ptr<DiscoveryScheme> scheme = not_null(discovery.make_scheme(context.nodes), "scheme");

    context.add_workers([&](Actor& self) { run_solver(context, self); });
    context.add_master([&](Actor& self) {
        RequestClient(context, monitor, self, not_null(scheme->finder(), "finder"), transfer_times).make_requests();
        monitor.finish();
    });
    for (WorkerId server = 0; server < context.nodes.servers; ++server) {
        context.simulation.add_actor(context.host_of(server), [&, server](Actor& self) {
            Daemon(context, self, server)
                .run(*not_null(scheme->advertiser(server, self.up_since_start()), "advertiser"));
        });
    }
    const RunEnvironment& environment = setup.environment;
    const HostId agents_host = discovery.agent.present()
                                   ? select_hosts(discovery.agent, environment.inventory, "").front()
                                   : environment.roles.master;
    context.simulation.add_actor(agents_host, [&](Actor& self) {
        NodeOf<LocalNode>(context, self, context.nodes.agent())
            .run(*not_null(scheme->agent(self.up_since_start()), "agent"));
    });
    context.run(monitor);
    for (MessageId id = 0; id < context.messenger.messages_sent(); ++id)
        ++context.log.traffic[static_cast<std::size_t>(context.messenger.message(id).purpose())];
    return context.take_timeline(std::move(context.log));
}

}  // namespace loadstone
