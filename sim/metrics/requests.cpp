#include "sim/metrics/requests.hpp"

#include <algorithm>

#include "sim/metrics/lower_bound.hpp"

namespace loadstone {

void measure_requests(const Timeline& timeline, RunFigures& figures) {
    std::size_t failed = 0;
    std::size_t timeouts = 0;
    double served = 0;
    Seconds responding = 0;
    Seconds searching = 0;
    for (const Request& request : timeline.requests) {
        timeouts += request.timeouts;
        failed += request.end != never && !request.server ? 1U : 0U;
        if (!request.server) continue;
        ++served;
        responding += request.end - request.made;
        searching += request.searching;
    }
    if (served > 0) figures.mean_response_time = responding / served;
    if (served > 0) figures.mean_search_time = searching / served;
    figures.requests_failed = failed;
    figures.timeouts = timeouts;
    figures.discovery_messages =
        timeline.transfers.size() -
        static_cast<std::size_t>(std::ranges::count(timeline.transfers, Purpose::work, &Transfer::purpose));
}

Seconds requests_lower_bound(const Timeline& timeline, const RunEnvironment& environment) {
    Workload served;
    Seconds last_made = 0;
    for (const Request& request : timeline.requests) {
        if (!request.server) continue;
        served.tasks.push_back(environment.workload.tasks.front());
        last_made = request.made;
    }
    const Seconds all_made = timeline.requests.back().made;
    if (served.tasks.empty()) return all_made;
    const Seconds of_work =
        lower_bound({environment.inventory, environment.roles, environment.conditions, served}, timeline.length).value_or(0);
    return std::max({all_made, of_work, last_made + served.largest_task() / highest_speed(environment, timeline.length)});
}

void summarise_requests(const Timeline& timeline, const RunEnvironment& environment, std::size_t marks, TimelineSummary& summary) {
    const std::size_t per_row = workers_per_row(environment.roles.workers.size(), marks);
    const std::size_t most = std::clamp<std::size_t>(marks / 8, 50, 300);
    const std::size_t stride = (environment.workload.tasks.size() + most - 1) / most;
    for (std::size_t number = 0; number < timeline.requests.size(); number += stride) {
        const Request& request = timeline.requests[number];
        if (request.end != never)
            summary.requests.push_back(
                {number, request.end - request.made, request.server ? 1 + *request.server / per_row : 0});
    }
    for (const Transfer& transfer : timeline.transfers) ++summary.traffic[static_cast<std::size_t>(transfer.purpose)];
}

}  // namespace loadstone
