#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/metrics/timeline_summary.hpp"
#include "sim/metrics/timeline.hpp"
#include "sim/platform/conditions.hpp"

namespace loadstone {

/// Where a run took place: the truth, against which its Timeline is measured.
struct RunEnvironment {
    const Inventory& inventory;
    const Roles& roles;
    const Conditions& conditions;
    const Workload& workload;

    [[nodiscard]] HostId host_of(Lane lane) const {
        return lane < roles.workers.size() ? roles.workers[lane].host : roles.master;
    }
    [[nodiscard]] double benchmark(WorkerId worker) const { return inventory.hosts[roles.workers[worker].host].speed; }
    [[nodiscard]] bool is_up_at_start(WorkerId worker) const { return conditions_of(worker).up.at(0) > 0; }
    [[nodiscard]] const HostConditions& conditions_of(WorkerId worker) const {
        return conditions.hosts.at(roles.workers[worker].host);
    }
};

/// The six times add up to the run's length.
struct WorkerFigures {
    std::size_t tasks = 0;
    Flops flops = 0;
    Seconds computing = 0;
    Seconds wasted = 0;
    Seconds overhead = 0;
    Seconds waiting = 0;
    Seconds idle = 0;
    Seconds down = 0;
};

struct WorkerResult {
    std::string name;
    WorkerFigures figures;
};

/// See docs/results.md for each definition. What does not apply to a run is empty.
struct RunFigures {
    std::optional<Seconds> execution_time;
    std::optional<Seconds> simulated_time;
    std::optional<double> resource_efficiency;
    std::optional<double> speedup;
    std::optional<double> efficiency;
    std::optional<Seconds> lower_bound;
    std::optional<std::size_t> tasks;
    std::optional<std::size_t> tasks_completed;
    std::optional<std::size_t> chunks;
    std::optional<std::size_t> messages;
    std::optional<Bytes> bytes_to_workers;
    std::optional<Bytes> bytes_to_master;
    std::optional<double> master_busy;
    std::optional<double> allocation_error;
    std::optional<double> prediction_error;
    std::optional<double> answer;
    std::optional<double> finish_spread;
    std::optional<Seconds> mean_response_time;
    std::optional<Seconds> mean_search_time;
    std::optional<std::size_t> requests_failed;
    std::optional<std::size_t> timeouts;
    std::optional<std::size_t> discovery_messages;
    std::optional<Seconds> predicted_time;

    /// Calls `visit(name, field)` for each, in the order of a record.
    template <class Self, class Visit>
    static void for_each(Self& figures, Visit&& visit) {
        visit("execution_time", figures.execution_time);
        visit("simulated_time", figures.simulated_time);
        visit("resource_efficiency", figures.resource_efficiency);
        visit("speedup", figures.speedup);
        visit("efficiency", figures.efficiency);
        visit("lower_bound", figures.lower_bound);
        visit("tasks", figures.tasks);
        visit("tasks_completed", figures.tasks_completed);
        visit("chunks", figures.chunks);
        visit("messages", figures.messages);
        visit("bytes_to_workers", figures.bytes_to_workers);
        visit("bytes_to_master", figures.bytes_to_master);
        visit("master_busy", figures.master_busy);
        visit("allocation_error", figures.allocation_error);
        visit("prediction_error", figures.prediction_error);
    }
    /// Likewise for those that only some kinds of workload or strategy have.
    template <class Self, class Visit>
    static void for_each_by_workload(Self& figures, Visit&& visit) {
        visit("answer", figures.answer);
        visit("finish_spread", figures.finish_spread);
        visit("mean_response_time", figures.mean_response_time);
        visit("mean_search_time", figures.mean_search_time);
        visit("requests_failed", figures.requests_failed);
        visit("timeouts", figures.timeouts);
        visit("discovery_messages", figures.discovery_messages);
        visit("predicted_time", figures.predicted_time);
    }
};

/// Calls `visit(name, field)` for each of a worker's figures, in the order of a record.
template <class Figures, class Visit>
void for_each_worker_figure(Figures& figures, Visit&& visit) {
    visit("tasks", figures.tasks);
    visit("flops", figures.flops);
    visit("computing", figures.computing);
    visit("wasted", figures.wasted);
    visit("overhead", figures.overhead);
    visit("waiting", figures.waiting);
    visit("idle", figures.idle);
    visit("down", figures.down);
}

/// An iteration that ended.
struct IterationResult {
    /// A worker's items whose results were used, and when the last was, from the iteration's start.
    struct Share {
        std::size_t items = 0;
        Seconds finish = 0;
    };

    Seconds time;
    std::optional<Seconds> predicted;
    std::vector<Share> shares;  ///< For each worker

    /// From the first worker's finish to the last one's, as a share of the time.
    [[nodiscard]] double spread() const;
};

/// All that happened in a run, for other tools.
struct Trace {
    Timeline timeline;
    std::string master;             ///< Empty if there is none
    std::vector<Flops> task_flops;  ///< Empty for a divisible load, whose items have no cost of their own
};

struct Result {
    Status status = Status::error;
    std::string reason;
    RunFigures figures{};
    std::vector<WorkerResult> workers{};
    std::vector<Choice> choices{};
    // Each only if it was asked for.
    std::vector<Chunk> chunks{};
    std::vector<IterationResult> iterations{};
    std::optional<TimelineSummary> timeline_summary{};
    std::optional<Trace> trace{};
};

/// Leaves out what must be asked for.
Result measure(const Timeline& timeline, const RunEnvironment& environment);

}  // namespace loadstone
