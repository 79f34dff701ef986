#pragma once

#include <cstddef>
#include <vector>

#include "sim/protocol/run_context.hpp"

namespace loadstone {

/// A request or its result, if it has a chunk; else a message of discovery.
struct RequestMessage {
    ChunkId chunk = no_chunk;
    std::size_t computation = 0;  ///< A result's
    NodeId from = 0;
    DiscoveryMessage discovery{};

    [[nodiscard]] Purpose purpose() const;
};

/// What a client and its servers share. A server is two actors, so that it answers while it computes: a solver, which
/// has its number, and a daemon. The client comes after the solvers, then the daemons, and last the agent.
class RequestRun : public RunContextFor<RequestMessage> {
public:
    explicit RequestRun(const RunSetup& run_setup);

    [[nodiscard]] const Discovery& discovery() const { return *setup.strategy.discovery; }
    [[nodiscard]] const Task& call() const { return workload().tasks.front(); }
    [[nodiscard]] ActorId actor_of(NodeId node) const;
    /// What the server would say of itself now.
    [[nodiscard]] Offer offer_of(WorkerId server) const;

    void send(Actor& self, NodeId from, NodeId to, DiscoveryMessage discovery);
    void multicast(Actor& self, NodeId from, const DiscoveryMessage& discovery);

    /// What a daemon can see of the solver beside it.
    struct Solver {
        const Actor* actor = nullptr;
        bool is_busy = false;
    };

    DiscoveryContext grid;
    std::vector<Solver> solvers;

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
    void send(NodeId to, DiscoveryMessage discovery) final { context_.send(self_, id_, to, std::move(discovery)); }
    void multicast(const DiscoveryMessage& discovery) final { context_.multicast(self_, id_, discovery); }

    /// For a node that does nothing but discovery.
    [[noreturn]] void run(Participant<Local>& participant) {
        for (;;) {
            const std::optional<MessageId> id = context_.messenger.receive(self_, participant.act(*this));
            if (!id) continue;
            const RequestMessage message = context_.messenger.take(*id);
            participant.hear(*this, message.from, message.discovery);
        }
    }

protected:
    RequestRun& context_;
    Actor& self_;
    NodeId id_;
};

}  // namespace loadstone
