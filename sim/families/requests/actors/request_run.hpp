#pragma once

#include <cstddef>
#include <vector>

#include "sim/families/requests/log.hpp"
#include "sim/families/requests/strategies/discovery.hpp"
#include "sim/families/requests/workload.hpp"
#include "sim/protocol/run_context.hpp"
#include "sim/strategy/checks.hpp"

namespace loadstone {

/// A request or its result, if it has a chunk; else a message of discovery.
struct RequestMessage {
    ChunkId chunk = no_chunk;
    TaskId request = 0;
    std::size_t computation = 0;  ///< A result's
    NodeId from = 0;
    DiscoveryMessage content{};

    [[nodiscard]] Purpose purpose() const;
};

/// What a client and its servers share. A server is two actors, so that it answers while it computes: a solver, which
/// has its number, and a daemon. The client comes after the solvers, then the daemons, and last the agent.
class RequestRun : public RunContextFor<RequestMessage> {
public:
    explicit RequestRun(const RunSetup& run_setup);

    [[nodiscard]] const Discovery& discovery() const { return setup.strategy_as<Discovery>(); }
    [[nodiscard]] const ServiceCalls& calls() const { return setup.environment.workload_as<RequestWorkload>().calls; }
    [[nodiscard]] ActorId actor_of(NodeId node) const;
    /// What the server would say of itself now.
    [[nodiscard]] Offer offer_of(WorkerId server) const;

    void send(Actor& self, NodeId from, NodeId to, DiscoveryMessage content);
    void multicast(Actor& self, NodeId from, const DiscoveryMessage& content);

    /// What a daemon can see of the solver beside it.
    struct Solver {
        const Actor* actor = nullptr;
        bool is_busy = false;
    };

    DiscoveryContext nodes;
    std::vector<Solver> solvers;
    RequestLog log;

private:
    [[nodiscard]] const std::string& domain_of(NodeId node) const;

    std::vector<bool> has_service_;   ///< For each host
    std::vector<double> misreports_;  ///< Likewise
};

/// A node's way to the network. `Local` is its view in the strategy.
template <class Local>
class NodeOf : public Local {
public:
    NodeOf(RequestRun& context, Actor& self, NodeId id) : context_(context), self_(self), id_(id) {}

    [[nodiscard]] Seconds now() const final { return context_.simulation.now(); }
    void send(NodeId to, DiscoveryMessage content) final { context_.send(self_, id_, to, std::move(content)); }
    void multicast(const DiscoveryMessage& content) final { context_.multicast(self_, id_, content); }

    /// For a node that does nothing but discovery.
    [[noreturn]] void run(Participant<Local>& participant) {
        for (;;) {
            const std::optional<MessageId> id = context_.messenger.receive(self_, checked_time(participant.act(*this)));
            if (!id) continue;
            const RequestMessage message = context_.messenger.take(*id);
            participant.hear(*this, message.from, message.content);
        }
    }

protected:
    RequestRun& context_;
    Actor& self_;
    NodeId id_;
};

}  // namespace loadstone
