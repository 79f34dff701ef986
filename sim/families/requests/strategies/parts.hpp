#pragma once

#include <map>
#include <vector>

#include "sim/families/requests/strategies/discovery.hpp"
#include "sim/strategy/kind.hpp"

// Strategies by which a client finds servers (Larkin, 2005), and the parts that they share.

namespace loadstone {

/// The servers' latest reports, as an agent or a supernode keeps them.
class ServerRegistry {
public:
    /// A server is forgotten `lifetime` after it made its last report.
    explicit ServerRegistry(Seconds lifetime) : lifetime_(lifetime) {}

    void note(const Offer& offer);
    /// Of those that have the service.
    Offers list(Seconds now);

private:
    Seconds lifetime_;
    std::map<WorkerId, Offer> offers_;
    Offers list_;  ///< Null if it is out of date
    Seconds first_expiry_ = never;
};

/// A client that keeps the servers' list for a time. The requests that come while it gets a new one wait for that.
class CachingFinder : public Finder {
public:
    explicit CachingFinder(Seconds ttl) : ttl_(ttl) {}

    void find(LocalClient& client, TaskId request, bool afresh) final;

protected:
    /// Begins to get a list, which ends with `take_list`.
    virtual void search(LocalClient& client) = 0;
    void take_list(LocalClient& client, std::vector<Offer> offers);

private:
    Seconds ttl_;
    Offers cached_;
    Seconds expiry_ = 0;
    std::vector<TaskId> waiting_;
};

/// Answers a query, if it has the service.
class Responder final : public Advertiser {
public:
    void hear(LocalServer& server, NodeId from, const DiscoveryMessage& message) override;
};

/// A scheme with Responders, and a client of this type.
template <class Client>
class FlatScheme final : public DiscoveryScheme {
public:
    explicit FlatScheme(Client client) : client_(std::move(client)) {}

    [[nodiscard]] std::unique_ptr<Finder> finder() const override { return std::make_unique<Client>(client_); }
    [[nodiscard]] std::unique_ptr<Advertiser> advertiser(WorkerId /*server*/, bool /*up_since_start*/) const override {
        return std::make_unique<Responder>();
    }

private:
    Client client_;
};

Parameter reply_window_parameter(const std::string& help);
Parameter ttl_parameter();
Parameter report_period_parameter(const std::string& help);
/// Adds the parameters that the family shares.
Kind with_discovery_parameters(std::string name, const std::string& help, std::vector<Parameter> parameters = {});
/// With the settings of those shared parameters.
Discovery with_discovery_settings(const Value& settings, Discovery discovery);

}  // namespace loadstone
