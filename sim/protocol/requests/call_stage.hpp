#pragma once

#include <cstddef>
#include <vector>

#include "protocol/stage.hpp"

namespace loadstone {

/// A request or its result, if it has a chunk; else a notice.
struct CallMessage {
    ChunkId chunk = no_chunk;
    std::size_t computation = 0;  ///< A result's
    NodeId from = 0;
    Notice notice{};

    [[nodiscard]] Purpose purpose() const;
};

/// What a client and its servers share. A server is two actors, so that it answers while it computes: a solver, which
/// has its number, and a daemon. The client comes after the solvers, then the daemons, and last the agent.
class CallStage : public StageFor<CallMessage> {
public:
    explicit CallStage(const RunSetup& run_setup);

    [[nodiscard]] const Discovery& discovery() const { return *setup.strategy.discovery; }
    [[nodiscard]] const Task& call() const { return workload().tasks.front(); }
    [[nodiscard]] ActorId actor_of(NodeId node) const;
    /// What the server would say of itself now.
    [[nodiscard]] Offer offer_of(WorkerId server) const;

    void send(Actor& self, NodeId from, NodeId to, Notice notice);
    void multicast(Actor& self, NodeId from, const Notice& notice);

    /// What a daemon can see of the solver beside it.
    struct Solver {
        const Actor* actor = nullptr;
        bool is_busy = false;
    };

    GridSituation grid;
    std::vector<Solver> solvers;

private:
    [[nodiscard]] const std::string& domain_of(NodeId node) const;

    std::vector<bool> has_service_;  ///< For each host
    std::vector<double> lies_;       ///< Likewise
};

/// A node's way to the network. `Own` is its view in the strategy.
template <class Own>
class NodeOf : public Own {
public:
    NodeOf(CallStage& stage, Actor& self, NodeId id) : stage_(stage), self_(self), id_(id) {}

    [[nodiscard]] Seconds now() const final { return stage_.simulation.now(); }
    void send(NodeId to, Notice notice) final { stage_.send(self_, id_, to, std::move(notice)); }
    void multicast(const Notice& notice) final { stage_.multicast(self_, id_, notice); }

    /// For a node that does nothing but discovery.
    [[noreturn]] void run(Participant<Own>& participant) {
        for (;;) {
            const std::optional<MessageId> id = stage_.post.receive(self_, participant.act(*this));
            if (!id) continue;
            const CallMessage message = stage_.post.take(*id);
            participant.hear(*this, message.from, message.notice);
        }
    }

protected:
    CallStage& stage_;
    Actor& self_;
    NodeId id_;
};

}  // namespace loadstone
