#include "protocol/master_worker/briefing.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "metrics/lower_bound.hpp"

namespace loadstone {
namespace {

std::vector<double> true_availabilities(const Setting& setting, const std::vector<WorkerId>& workers) {
    constexpr std::size_t most_steps = 10'000'000;
    const Seconds ideal = time_to_cover_work(setting, most_steps);
    std::vector<double> means;
    means.reserve(workers.size());
    for (const WorkerId worker : workers)
        means.push_back(setting.conditions_of(worker).capacity().mean(0, ideal == never ? 0 : ideal));
    return means;
}

Seconds mean_request_cost(const RunSetup& setup) {
    const Setting& setting = setup.setting;
    const HostId master = setting.roles.master;
    const Flops two_messages = 2 * setup.messages.cpu_cost(0);
    Seconds sum = 0;
    for (const Worker& worker : setting.roles.workers) {
        sum += setup.platform.latency(worker.host, master) + setup.platform.latency(master, worker.host);
        sum += two_messages / setting.inventory.hosts[worker.host].speed +
               two_messages / setting.inventory.hosts[master].speed;
    }
    return sum / static_cast<double>(setting.roles.workers.size());
}

double narrowest_at_start(const Setting& setting, const std::set<std::size_t>& links) {
    // A link with nothing to give would make every prediction infinite.
    constexpr double least_share = 1e-4;
    double bandwidth = never;
    for (const std::size_t id : links) {
        const auto changing = setting.conditions.links.find(id);
        const double share = changing != setting.conditions.links.end() ? changing->second.bandwidth.at(0) : 1;
        bandwidth = std::min(bandwidth, std::max(share, least_share) * setting.inventory.links[id].bandwidth);
    }
    return bandwidth;
}

Communication communication_of(const RunSetup& setup, const std::vector<WorkerId>& workers) {
    const Setting& setting = setup.setting;
    const Workload& workload = setting.workload;
    const HostId master = setting.roles.master;
    Communication facts{0,
                        0,
                        workload.shared_bytes,
                        workload.merge_flops_per_byte,
                        setup.messages,
                        master,
                        setting.inventory.hosts[master].speed};
    for (const Task& task : workload.tasks) {
        facts.input_bytes += task.input_bytes;
        facts.output_bytes += task.output_bytes;
    }
    facts.input_bytes /= static_cast<double>(workload.tasks.size());
    facts.output_bytes /= static_cast<double>(workload.tasks.size());

    std::optional<std::set<std::size_t>> common;
    for (const WorkerId worker : workers) {
        const HostId host = setting.host_of(worker);
        const std::set<std::size_t> links = setup.platform.links_between(master, host);
        facts.routes.push_back({setup.platform.transfer_time(master, host, 0), narrowest_at_start(setting, links)});
        if (links.empty()) continue;
        if (!common) common = links;
        std::erase_if(*common, [&links](std::size_t id) { return !links.contains(id); });
    }
    if (!common) return facts;
    facts.trunk_bandwidth = narrowest_at_start(setting, *common);
    facts.trunk_is_half_duplex = std::ranges::any_of(*common, [&setting](std::size_t id) {
        return setting.inventory.links[id].name == setting.inventory.links[id].cable;
    });
    return facts;
}

std::vector<WorkerFacts> facts_of_workers(const Setting& setting) {
    std::vector<WorkerFacts> facts;
    for (WorkerId worker = 0; worker < setting.roles.workers.size(); ++worker)
        facts.push_back({setting.host_of(worker), setting.benchmark(worker), setting.is_up_at_start(worker)});
    return facts;
}

}  // namespace

std::vector<WorkerId> ordered_workers(const Setting& setting, WorkerOrder order) {
    return workers_in_order(facts_of_workers(setting), order);
}

Situation situation_for(const RunSetup& setup, const Sensors& sensors, const std::vector<WorkerId>& in_order) {
    const Workload& workload = setup.setting.workload;
    Situation situation{{},
                        workload.tasks.size(),
                        sensors,
                        setup.trial.with("strategy"),
                        workload.cost_mean(),
                        workload.cost_deviation(),
                        workload.common_inputs.tasks_each};
    const std::vector<WorkerFacts> listed = facts_of_workers(setup.setting);
    for (const WorkerId worker : in_order) situation.workers.push_back(listed[worker]);
    situation.request_cost = [&setup, cost = std::make_shared<std::optional<Seconds>>()] {
        if (!*cost) *cost = mean_request_cost(setup);
        return **cost;
    };
    situation.communication = [&setup, in_order] { return communication_of(setup, in_order); };
    if (setup.strategy.clairvoyant)
        situation.oracle = [&setup, in_order] { return true_availabilities(setup.setting, in_order); };
    return situation;
}

}  // namespace loadstone
