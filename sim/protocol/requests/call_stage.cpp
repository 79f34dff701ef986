#include "protocol/requests/call_stage.hpp"

#include <algorithm>

namespace loadstone {
namespace {

constexpr Seconds default_timeout = 30;

/// About what a DNS question, and a record with its attributes, take.
Bytes size_of(const Notice& notice) {
    constexpr std::size_t bare = 64;
    constexpr std::size_t for_each_server = 32;
    const std::size_t servers =
        (notice.offers ? notice.offers->size() : 0) + (notice.supernodes ? notice.supernodes->size() : 0);
    return static_cast<Bytes>(bare + for_each_server * servers);
}

}  // namespace

Purpose CallMessage::purpose() const {
    if (chunk != no_chunk) return Purpose::work;
    switch (notice.kind) {
        case Notice::Kind::query:
        case Notice::Kind::lookup: return Purpose::question;
        case Notice::Kind::reply:
        case Notice::Kind::list:
        case Notice::Kind::refusal: return Purpose::answer;
        case Notice::Kind::report: return Purpose::report;
        case Notice::Kind::call:
        case Notice::Kind::ballot:
        case Notice::Kind::appointment: break;
    }
    return Purpose::election;
}

CallStage::CallStage(const RunSetup& run_setup)
    : StageFor(run_setup),
      grid{workers(), {}, {}, discovery().timeout.value_or(default_timeout)},
      solvers(grid.servers),
      has_service_(setup.setting.inventory.hosts.size()),
      lies_(has_service_.size(), 1) {
    const Inventory& inventory = setup.setting.inventory;
    const Requests& requests = setup.setting.workload.requests.value();
    for (const HostId host : select_hosts(requests.offered_by, inventory, "")) has_service_[host] = true;
    for (const std::string& name : requests.misreport.keys()) {
        for (const HostId host : select_hosts(Value::of_text(name), inventory, ""))
            lies_[host] = requests.misreport[name].number();
    }
    for (WorkerId server = 0; server < grid.servers; ++server) {
        post.add_helper(actor_of(server), server);
        grid.is_in_clients_domain.push_back(domain_of(server) == domain_of(grid.client()));
        if (setup.setting.is_up_at_start(server)) grid.up_at_start.push_back(offer_of(server));
    }
    post.add_helper(actor_of(grid.agent()), grid.client());
}

ActorId CallStage::actor_of(NodeId node) const {
    if (node == grid.client()) return node;
    return node == grid.agent() ? 2 * grid.servers + 1 : grid.servers + 1 + node;
}

Offer CallStage::offer_of(WorkerId server) const {
    // So that a server with no CPU to give is last in a list, and still times out.
    constexpr double least_availability = 1e-3;
    const Setting& setting = setup.setting;
    const Seconds now = simulation.now();
    const double availability = std::max(setting.conditions_of(server).cpu.at(now), least_availability);
    const HostId host = setting.host_of(server);
    const Solver& solver = solvers[server];
    return {server, has_service_[host], lies_[host] * call().flops / (setting.benchmark(server) * availability),
            solver.actor != nullptr ? solver.actor->mail() + (solver.is_busy ? 1 : 0) : 0, now};
}

const std::string& CallStage::domain_of(NodeId node) const {
    return setup.setting.inventory.hosts[setup.setting.host_of(node)].multicast_domain;
}

void CallStage::send(Actor& self, NodeId from, NodeId to, Notice notice) {
    const Bytes size = size_of(notice);
    post.send(self, actor_of(to), size, {.from = from, .notice = std::move(notice)});
}

void CallStage::multicast(Actor& self, NodeId from, const Notice& notice) {
    std::vector<ActorId> daemons;
    for (WorkerId server = 0; server < grid.servers; ++server) {
        if (server != from && domain_of(server) == domain_of(from)) daemons.push_back(actor_of(server));
    }
    post.announce(self, daemons, size_of(notice), {.from = from, .notice = notice});
}

}  // namespace loadstone
