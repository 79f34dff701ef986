#include "sim/families/requests/figures.hpp"

#include <algorithm>

#include "sim/families/requests/log.hpp"
#include "sim/metrics/lower_bound.hpp"

namespace loadstone {

void measure_requests(const Timeline& timeline, const RunEnvironment& environment, Result& result) {
    const auto& log = timeline.log_as<RequestLog>();
    std::size_t failed = 0;
    std::size_t timeouts = 0;
    double served = 0;
    Seconds responding = 0;
    Seconds searching = 0;
    for (const Request& request : log.requests) {
        timeouts += request.timeouts;
        failed += request.end != never && !request.server ? 1U : 0U;
        if (!request.server) continue;
        ++served;
        responding += request.end - request.made;
        searching += request.searching;
    }
    RunFigures& figures = result.figures;
    if (served > 0) figures.set(figure::mean_response_time, responding / served);
    if (served > 0) figures.set(figure::mean_search_time, searching / served);
    figures.set_count(figure::requests_failed, failed);
    figures.set_count(figure::timeouts, timeouts);
    figures.set_count(figure::discovery_messages,
                      timeline.transfers.size() - log.traffic[static_cast<std::size_t>(Purpose::work)]);
    Flops work = 0;
    for (const WorkerResult& worker : result.workers) work += worker.figures.flops;
    measure_speedup(work, environment, figures);
}

std::optional<Seconds> requests_lower_bound(const Timeline& timeline, const RunEnvironment& environment) {
    if (!timeline.execution_time()) return std::nullopt;
    const auto& log = timeline.log_as<RequestLog>();
    std::vector<Task> tasks;
    Seconds last_made = 0;
    for (const Request& request : log.requests) {
        if (!request.server) continue;
        tasks.push_back({environment.workload.nominal_cost(0)});
        last_made = request.made;
    }
    const Seconds all_made = log.requests.back().made;
    if (tasks.empty()) return all_made;
    const Workload served(std::move(tasks));
    const Seconds of_work =
        work_lower_bound(timeline, {environment.inventory, environment.roles, environment.conditions, served})
            .value_or(0);
    return std::max(
        {all_made, of_work, last_made + served.largest_task() / highest_speed(environment, timeline.length)});
}

}  // namespace loadstone
