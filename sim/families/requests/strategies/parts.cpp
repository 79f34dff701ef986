#include "sim/families/requests/strategies/parts.hpp"

#include <algorithm>
#include <utility>

#include "sim/families/requests/service_calls.hpp"

namespace loadstone {

void ServerRegistry::note(const Offer& offer) {
    offers_.insert_or_assign(offer.server, offer);
    list_ = nullptr;
}

Offers ServerRegistry::list(Seconds now) {
    if (list_ && now <= first_expiry_) return list_;
    std::vector<Offer> current;
    first_expiry_ = never;
    for (const auto& [server, offer] : offers_) {
        if (!offer.has_service || offer.as_of + lifetime_ < now) continue;
        current.push_back(offer);
        first_expiry_ = std::min(first_expiry_, offer.as_of + lifetime_);
    }
    return list_ = offers_of(std::move(current));
}

void CachingFinder::find(LocalClient& client, TaskId request, bool afresh) {
    if (afresh) expiry_ = 0;
    if (!is_due(expiry_, client.now()) && client.assign(request, cached_)) return;
    waiting_.push_back(request);
    if (waiting_.size() == 1) search(client);
}

void CachingFinder::take_list(LocalClient& client, std::vector<Offer> offers) {
    cached_ = offers_of(std::move(offers));
    expiry_ = client.now() + ttl_;
    for (const TaskId request : std::exchange(waiting_, {})) {
        if (!client.assign(request, cached_)) client.give_up(request);
    }
}

void Responder::hear(LocalServer& server, NodeId from, const DiscoveryMessage& message) {
    if (const Offer offer = server.offer(); offer.has_service)
        server.send(from, {DiscoveryMessage::Kind::reply, message.serial, offers_of({offer})});
}

Parameter reply_window_parameter(const std::string& help) {
    return {"reply_window", shape::positive(Unit::seconds), R"("100ms")", help};
}

Parameter ttl_parameter() {
    return {"ttl", shape::amount(Unit::seconds), R"("120s")", "How long the client keeps a list of servers."};
}

Parameter report_period_parameter(const std::string& help) {
    return {
        "report_period", {.type = ParameterType::Type::number, .unit = Unit::seconds, .low = 0.001}, R"("60s")", help};
}

Kind with_discovery_parameters(std::string name, const std::string& help, std::vector<Parameter> parameters) {
    parameters.push_back(
        {"timeout", shape::positive(Unit::seconds), no_default,
         "How long the client waits for a server or a registry. By default 30 s, and for a server also "
         "five times what the request should take."});
    for (Parameter of_workload : {services_parameter(), misreport_parameter()}) {
        of_workload.help = "The workload's, for this strategy alone.";
        parameters.push_back(std::move(of_workload));
    }
    return {std::move(name), "For requests. " + help, std::move(parameters)};
}

Discovery with_discovery_settings(const Value& settings, Discovery discovery) {
    if (settings["timeout"].present()) discovery.timeout = settings["timeout"].number();
    return discovery;
}

}  // namespace loadstone
