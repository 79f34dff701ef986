#include "sim/runner/run_server.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "sim/os/process.hpp"
#include "sim/runner/wire.hpp"
#include "sim/engine/loaded_platform.hpp"
#include "sim/metrics/iterations.hpp"
#include "sim/protocol/run.hpp"

namespace loadstone {
namespace {

/// What the runs of one point share.
struct PreparedPoint {
    PreparedPoint(Point typed, const Inventory& inventory)
        : point(std::move(typed)),
          roles(assign_roles(point.cluster.roles.value(), inventory, point.cluster.platform->name)),
          load_model(*point.cluster.platform, point.cluster.load, point.cluster.failures, inventory, roles.worker_hosts()),
          hosts(roles.worker_hosts()) {
        hosts.push_back(roles.master);
        for (const ComparedStrategy& compared : point.strategies) {
            const std::optional<Discovery>& discovery = compared.strategy.discovery;
            const bool is_apart = discovery && discovery->agent.present();
            agents.push_back(is_apart ? select_hosts(discovery->agent, inventory, "").front() : roles.master);
            if (is_apart && std::ranges::count(hosts, agents.back()) == 0) hosts.push_back(agents.back());
        }
    }

    [[nodiscard]] Conditions conditions(const Trial& trial) const {
        return history ? history->from(trial.start) : load_model.conditions(hosts, trial.history, trial.start);
    }

    /// Trials that share a history would otherwise each draw its random failures from time 0 again.
    void keep_history(const Trial& trial) {
        if (!point.shares_history()) return;
        if (!history) history = load_model.conditions(hosts, trial.history, 0);
        history->draw_until(trial.start);
    }

    Point point;
    Roles roles;
    LoadModel load_model;
    std::vector<HostId> hosts;
    std::vector<HostId> agents;  ///< For each strategy
    std::optional<Conditions> history;
};

RouteStates route_states(const LoadedPlatform& platform, const RunEnvironment& environment) {
    RouteStates states;
    const std::map<std::size_t, LinkConditions>& changing = environment.conditions.links;
    for (WorkerId worker = 0; worker < environment.roles.workers.size() && !changing.empty(); ++worker) {
        for (const std::size_t id : platform.links_between(environment.roles.master, environment.roles.workers[worker].host)) {
            const auto link = changing.find(id);
            if (link == changing.end() || !link->second.up.has_curves()) continue;
            const auto [state, is_new] = states.try_emplace(worker, link->second.up);
            if (!is_new) state->second = state->second.times(link->second.up);
        }
    }
    return states;
}

void add_details(const Details& details, Timeline timeline, const RunEnvironment& environment, const LoadedPlatform& platform,
                 Result& result) {
    if (details.chunks) result.chunks = timeline.chunks_by_outcome();
    if (details.iterations || details.trace) result.iterations = iteration_results(timeline, environment);
    if (details.summary_marks > 0)
        result.timeline_summary = summarise_timeline(timeline, environment, route_states(platform, environment), result, details.summary_marks);
    if (!details.trace) return;
    result.trace = {
        std::move(timeline), environment.roles.has_master ? environment.inventory.hosts[environment.roles.master].name : "", {}};
    if (environment.workload.iterative) return;
    for (const Task& task : environment.workload.tasks) result.trace->task_flops.push_back(task.flops);
}

Result result_of(const RunSetup& setup, const Details& details) {
    try {
        Timeline timeline = simulate(setup);
        Result result = measure(timeline, setup.environment);
        add_details(details, std::move(timeline), setup.environment, setup.platform, result);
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
        if (wire::taken<RequestType>(message) == RequestType::routes) {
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
        const ComparedStrategy& compared = prepared_->point.strategies[id.strategy];
        if (!compared.strategy.command.empty() && !request.allow_external)
            return wire::pack(ReplyType::result,
                              Result{Status::error, "its strategy starts a program, which needs --allow-external"});
        const Trial trial = prepared_->point.trial(id.trial);
        const std::shared_ptr<const Workload> workload = compared.workload(trial.key);

        const pid_t child = fork_child(log_, [&] {
            limit_wall_time(request.wall_limit);
            const Conditions conditions = prepared_->conditions(trial);
            const auto crowded = [this](const Crowd& crowd) { supervisor_.send(wire::pack(ReplyType::crowd, crowd)); };
            const RunEnvironment environment{platform_.inventory(), prepared_->roles, conditions, *workload};
            output_.write(
                wire::pack(ReplyType::result, result_of({platform_, environment, compared.strategy, prepared_->point.messages,
                                                    trial.key, trial.earlier_trials, prepared_->point.time_limit(),
                                                    prepared_->agents[id.strategy], crowded},
                                                   request.details)));
        });
        const std::optional<std::string> failure = wait_for_child(child, log_);
        // Only now: the run has shown that this ends, and within the wall limit.
        if (!failure && id.trial > 0) prepared_->keep_history(trial);
        std::string packed = output_.take();
        return failure ? wire::pack(ReplyType::result, Result{Status::error, *failure}) : std::move(packed);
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
