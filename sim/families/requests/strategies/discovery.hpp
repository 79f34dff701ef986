#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "sim/base/units.hpp"
#include "sim/platform/roles.hpp"

namespace loadstone {

/// A server has its worker's number. The client comes after them, and then the agent.
using NodeId = std::uint32_t;

/// What a server says of itself.
struct Offer {
    WorkerId server;
    bool has_service;
    Seconds time;      ///< That it expects to need for one request
    std::size_t held;  ///< The requests that it has
    Seconds as_of;
};

/// Never null, and never changed once it is sent.
using Offers = std::shared_ptr<const std::vector<Offer>>;

inline Offers offers_of(std::vector<Offer> offers = {}) {
    return std::make_shared<const std::vector<Offer>>(std::move(offers));
}

/// A message of discovery.
struct DiscoveryMessage {
    /// A query or a call for an election goes to servers, which each send a reply or a ballot. A lookup goes to a
    /// registry, which sends its list, or a refusal if it keeps none. An appointment names the supernodes.
    enum class Kind : std::uint8_t { query, reply, lookup, list, refusal, report, call, ballot, appointment };

    Kind kind = Kind::query;
    std::size_t serial = 0;  ///< An answer has its question's
    Offers offers{};         ///< Null if it has none
    std::shared_ptr<const std::vector<NodeId>> supernodes{};
};

/// All that a strategy sees of a run: its own node.
class LocalNode {
public:
    virtual ~LocalNode() = default;

    [[nodiscard]] virtual Seconds now() const = 0;
    virtual void send(NodeId to, DiscoveryMessage message) = 0;
    /// To the other servers of its multicast domain.
    virtual void multicast(const DiscoveryMessage& message) = 0;
};

class LocalServer : public LocalNode {
public:
    /// By its availability at this moment.
    [[nodiscard]] virtual Offer offer() const = 0;
};

class LocalClient : public LocalNode {
public:
    /// Sends the request to the best of these. False if none is worth trying.
    virtual bool assign(TaskId request, const Offers& offers) = 0;
    virtual void give_up(TaskId request) = 0;
};

/// A strategy's decisions on one node, from when its host comes up until it goes down.
template <class Local>
class Participant {
public:
    virtual ~Participant() = default;

    virtual void hear(Local& /*node*/, NodeId /*from*/, const DiscoveryMessage& /*message*/) {}
    /// At the start, and after anything has happened. Returns when to be called again, should nothing happen before.
    virtual Seconds act(Local& /*node*/) { return never; }
};

using Advertiser = Participant<LocalServer>;
using Agent = Participant<LocalNode>;

class Finder : public Participant<LocalClient> {
public:
    /// In the end it must assign the request or give it up. `afresh` means that the servers that it gave have failed.
    virtual void find(LocalClient& client, TaskId request, bool afresh) = 0;
};

/// The grid as it was set up before the run.
struct DiscoveryContext {
    NodeId servers;
    std::vector<Offer> up_at_start;
    std::vector<bool> is_in_clients_domain;  ///< For each server
    Seconds timeout;                         ///< For an answer to a question

    [[nodiscard]] NodeId client() const { return servers; }
    [[nodiscard]] NodeId agent() const { return servers + 1; }
};

/// Makes the participants of one run. They share nothing that changes.
class DiscoveryScheme {
public:
    virtual ~DiscoveryScheme() = default;

    [[nodiscard]] virtual std::unique_ptr<Finder> finder() const = 0;
    [[nodiscard]] virtual std::unique_ptr<Advertiser> advertiser(WorkerId server, bool up_since_start) const = 0;
    [[nodiscard]] virtual std::unique_ptr<Agent> agent(bool /*up_since_start*/) const {
        return std::make_unique<Agent>();
    }
};

/// A strategy for requests, with the choices that the protocol carries out.
struct Discovery {
    /// The context outlasts the scheme.
    std::function<std::unique_ptr<DiscoveryScheme>(const DiscoveryContext&)> make_scheme;
    bool servers_talk = false;  ///< To each other
    Value agent{};              ///< The name of its host; null for the client's
    std::optional<Seconds> timeout{};
};

}  // namespace loadstone
