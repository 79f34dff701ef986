#include "batch/run_server.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "batch/process.hpp"
#include "batch/wire.hpp"
#include "engine/loaded_platform.hpp"
#include "metrics/iterations.hpp"
#include "protocol/run.hpp"

namespace loadstone {
namespace {

/// What the runs of one point share.
struct PreparedPoint {
    PreparedPoint(Point typed, const Inventory& inventory)
        : point(std::move(typed)),
          roles(assign_roles(point.site.roles.value(), inventory, point.site.platform->name)),
          influences(*point.site.platform, point.site.load, point.site.failures, inventory, roles.worker_hosts()),
          hosts(roles.worker_hosts()) {
        hosts.push_back(roles.master);
        for (const Contender& contender : point.contenders) {
            const std::optional<Discovery>& discovery = contender.strategy.discovery;
            const bool is_apart = discovery && discovery->agent.present();
            agents.push_back(is_apart ? select_hosts(discovery->agent, inventory, "").front() : roles.master);
            if (is_apart && std::ranges::count(hosts, agents.back()) == 0) hosts.push_back(agents.back());
        }
    }

    [[nodiscard]] Conditions conditions(const Trial& trial) const {
        return history ? history->from(trial.start) : influences.conditions(hosts, trial.history, trial.start);
    }

    /// Trials that share a history would otherwise each draw its random failures from time 0 again.
    void keep_history(const Trial& trial) {
        if (!point.shares_history()) return;
        if (!history) history = influences.conditions(hosts, trial.history, 0);
        history->draw_until(trial.start);
    }

    Point point;
    Roles roles;
    Influences influences;
    std::vector<HostId> hosts;
    std::vector<HostId> agents;  ///< For each strategy
    std::optional<Conditions> history;
};

RouteStates route_states(const LoadedPlatform& platform, const Setting& setting) {
    RouteStates states;
    const std::map<std::size_t, LinkConditions>& changing = setting.conditions.links;
    for (WorkerId worker = 0; worker < setting.roles.workers.size() && !changing.empty(); ++worker) {
        for (const std::size_t id : platform.links_between(setting.roles.master, setting.roles.workers[worker].host)) {
            const auto link = changing.find(id);
            if (link == changing.end() || !link->second.up.has_curves()) continue;
            const auto [state, is_new] = states.try_emplace(worker, link->second.up);
            if (!is_new) state->second = state->second.times(link->second.up);
        }
    }
    return states;
}

void add_details(const Details& details, Timeline timeline, const Setting& setting, const LoadedPlatform& platform,
                 Result& result) {
    if (details.chunks) result.chunks = timeline.chunks_by_outcome();
    if (details.iterations || details.trace) result.iterations = iteration_results(timeline, setting);
    if (details.sketch_marks > 0)
        result.sketch = sketch_run(timeline, setting, route_states(platform, setting), result, details.sketch_marks);
    if (!details.trace) return;
    result.trace = {
        std::move(timeline), setting.roles.has_master ? setting.inventory.hosts[setting.roles.master].name : "", {}};
    if (setting.workload.iterative) return;
    for (const Task& task : setting.workload.tasks) result.trace->task_flops.push_back(task.flops);
}

Result result_of(const RunSetup& setup, const Details& details) {
    try {
        Timeline timeline = simulate(setup);
        Result result = measure(timeline, setup.setting);
        add_details(details, std::move(timeline), setup.setting, setup.platform, result);
        return result;
    } catch (const StrategyError& error) {
        return {Status::error, error.what()};
    }
}

class RunServer {
public:
    RunServer(const Channel& supervisor, const LoadedPlatform& platform, const Scenario* scenario)
        : supervisor_(supervisor), platform_(platform), scenario_(scenario) {}

    std::string answer(std::string_view message) {
        if (wire::taken<Ask>(message) == Ask::routes) {
            HostId hub = 0;
            std::vector<HostId> others;
            bool both_ways = false;
            wire::unpack(message, hub, others, both_ways);
            return wire::pack(unreachable(hub, others, both_ways));
        }
        return run(wire::taken<RunRequest>(message));
    }

private:
    std::string run(const RunRequest& request) {
        const RunId id = scenario_->grid().locate(request.run);
        if (!prepared_ || prepared_->point.index != id.point)
            prepared_.emplace(scenario_->point(id.point), platform_.inventory());
        const Contender& contender = prepared_->point.contenders[id.strategy];
        if (!contender.strategy.command.empty() && !request.allow_external)
            return wire::pack(Tell::result,
                              Result{Status::error, "its strategy starts a program, which needs --allow-external"});
        const Trial trial = prepared_->point.trial(id.trial);
        const std::shared_ptr<const Workload> workload = contender.workload(trial.key);

        const pid_t child = fork_child(log_, [&] {
            limit_wall_time(request.wall_limit);
            const Conditions conditions = prepared_->conditions(trial);
            const auto crowded = [this](const Crowd& crowd) { supervisor_.send(wire::pack(Tell::crowd, crowd)); };
            const Setting setting{platform_.inventory(), prepared_->roles, conditions, *workload};
            output_.write(
                wire::pack(Tell::result, result_of({platform_, setting, contender.strategy, prepared_->point.messages,
                                                    trial.key, trial.earlier_trials, prepared_->point.time_limit(),
                                                    prepared_->agents[id.strategy], crowded},
                                                   request.details)));
        });
        const std::optional<std::string> failure = wait_for_child(child, log_);
        // Only now: the run has shown that this ends, and within the wall limit.
        if (!failure && id.trial > 0) prepared_->keep_history(trial);
        std::string packed = output_.take();
        return failure ? wire::pack(Tell::result, Result{Status::error, *failure}) : std::move(packed);
    }

    /// Where asking for a route crashes SimGrid, the list ends with that host.
    std::vector<HostId> unreachable(HostId hub, const std::vector<HostId>& others, bool both_ways) {
        const pid_t child = fork_child(log_, [&] {
            for (const HostId other : others) {
                const bool is_reached = other == hub || (platform_.has_route(hub, other) &&
                                                         (!both_ways || platform_.has_route(other, hub)));
                output_.write(is_reached ? "y" : "n");
            }
        });
        const bool crashed = wait_for_child(child, log_).has_value();
        const std::string verdicts = output_.take() + (crashed ? "n" : "");
        std::vector<HostId> found;
        for (std::size_t i = 0; i < verdicts.size() && i < others.size(); ++i) {
            if (verdicts[i] == 'n') found.push_back(others[i]);
        }
        return found;
    }

    const Channel& supervisor_;
    const LoadedPlatform& platform_;
    const Scenario* scenario_;
    std::optional<PreparedPoint> prepared_;
    MemoryFile output_;
    MemoryFile log_;
};

}  // namespace

void serve_platform(const Channel& supervisor, const Platform& platform, NetworkModel network,
                    const Scenario* scenario) {
    std::optional<LoadedPlatform> loaded;
    Problems problems;
    problems.attempt([&] { loaded.emplace(platform, network); });
    supervisor.send(wire::pack(problems.all(), loaded ? loaded->inventory() : Inventory()));
    if (!loaded) return;
    RunServer server(supervisor, *loaded, scenario);
    while (const std::optional<std::string> message = supervisor.receive()) supervisor.send(server.answer(*message));
}

}  // namespace loadstone
