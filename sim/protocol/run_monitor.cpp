#include "sim/protocol/run_monitor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/base/text.hpp"

namespace loadstone {

RunMonitor::RunMonitor(RunContext& context, MessengerBase& messenger)
    : setup_(context.setup),
      simulation_(context.simulation),
      timeline_(context.timeline_),
      messenger_(messenger),
      down_spans_(context.workers()),
      memory_of_workers_(down_spans_.size()) {}

void RunMonitor::message_arrived(MessageId message) { messenger_.transfer_ended(message, false); }

void RunMonitor::message_lost(MessageId message, Outage /*cause*/) { messenger_.transfer_ended(message, true); }

void RunMonitor::actor_down(ActorId actor) {
    if (actor == workers()) stall("the master's " + went_down(actor));
    if (actor >= workers()) return;
    down_spans_[actor] = timeline_.spans.size();
    timeline_.spans.push_back({actor, Span::Kind::down, simulation_.now()});
    memory_taken(actor, -memory_of_workers_[actor]);
}

void RunMonitor::actor_up(ActorId actor) {
    if (actor >= workers()) return;
    if (const auto span = std::exchange(down_spans_[actor], std::nullopt))
        timeline_.spans[*span].end = simulation_.now();
}

void RunMonitor::memory_taken(WorkerId worker, Bytes bytes) {
    const HostId id = setup_.environment.host_of(worker);
    const Host& host = setup_.environment.inventory.hosts[id];
    if (!host.memory) return;
    memory_of_workers_[worker] += bytes;
    const Bytes needed = memory_of_hosts_[id] += bytes;
    if (needed <= *host.memory * (1 + rounding_tolerance)) return;
    stall(fmt::format("host {} has {} of memory, but needs {} for its input and results", host_name(worker),
                      format_quantity(*host.memory, Unit::bytes), format_quantity(needed, Unit::bytes)));
}

bool RunMonitor::is_cut_off_for_good(WorkerId worker) const {
    const RunEnvironment& environment = setup_.environment;
    const std::map<std::size_t, LinkConditions>& changing = environment.conditions.links;
    if (changing.empty()) return false;
    const auto [links, is_new] = links_.try_emplace(worker);
    if (is_new) links->second = setup_.platform.links_between(environment.roles.master, environment.host_of(worker));
    const Seconds now = simulation_.now();
    return std::ranges::any_of(links->second, [&](std::size_t id) {
        const auto link = changing.find(id);
        return link != changing.end() && (AvailabilityCursor(link->second.up, now).stays_zero() ||
                                          AvailabilityCursor(link->second.bandwidth, now).stays_zero());
    });
}

void RunMonitor::finish() {
    has_ended_ = true;
    simulation_.stop();
}

void RunMonitor::stall(std::string reason) {
    if (has_ended_) return;
    timeline_.status = Status::stalled;
    timeline_.reason = std::move(reason);
    finish();
}

std::string RunMonitor::host_name(Lane lane) const {
    return in_quotes(setup_.environment.inventory.hosts[setup_.environment.host_of(lane)].name);
}

std::string RunMonitor::went_down(Lane lane) const {
    const Seconds now = simulation_.now();
    return fmt::format("host {} {}", host_name(lane),
                       now == 0 ? "is down at the start" : fmt::format("went down at {:.6g} s", now));
}

std::string RunMonitor::describe(Outage outage) const {
    const Inventory& inventory = setup_.environment.inventory;
    const bool of_host = outage.of == Outage::Of::host;
    return fmt::format("{} {} was down at {:.6g} s", of_host ? "host" : "link",
                       in_quotes(of_host ? inventory.hosts[outage.id].name : inventory.links[outage.id].name),
                       simulation_.now());
}

std::string RunMonitor::starved(Lane lane, std::string_view left_with) const {
    return fmt::format("host {} never again has CPU to give, and {}", host_name(lane), left_with);
}

std::string RunMonitor::tasks_were(const std::vector<TaskId>& tasks) {
    std::vector<std::string> numbers;
    numbers.reserve(tasks.size());
    for (const TaskId task : tasks) numbers.push_back(std::to_string(task));
    return tasks.size() == 1 ? "task " + numbers[0] + " was" : "tasks " + join_first(numbers, 3) + " were";
}

std::string RunMonitor::frozen_link(const Transfer& transfer) const {
    return fmt::format("a link between hosts {} and {} never again has bandwidth to give", host_name(transfer.from),
                       host_name(transfer.to));
}

}  // namespace loadstone
