#include "sim/families/requests/summary.hpp"

#include <algorithm>

#include "sim/base/division.hpp"
#include "sim/metrics/run_environment.hpp"
#include "sim/settings/stored_data.hpp"

namespace loadstone {

void summarise_requests(const FinishedRun& run, TimelineSummary& summary) {
    const auto& log = run.timeline.log_as<RequestLog>();
    const std::size_t per_row = workers_per_row(run.environment.roles.workers.size(), run.marks);
    const std::size_t stride =
        divide_up(run.environment.workload.size(), std::clamp<std::size_t>(run.marks / 8, 50, 300));
    Value requests = Value::list();
    for (std::size_t number = 0; number < log.requests.size(); number += stride) {
        const Request& request = log.requests[number];
        if (request.end == never) continue;
        requests.append(
            Value::object_of({{"number", Value::of_count(number)},
                              {"response", Value::of_number(request.end - request.made)},
                              {"row", Value::of_count(request.server ? 1 + *request.server / per_row : 0)}}));
    }
    summary.details.set("requests", requests);
    summary.details.set("traffic", list_of_numbers({log.traffic.begin(), log.traffic.end()}));
}

std::vector<RequestSummary> requests_in(const TimelineSummary& summary) {
    using namespace shape;
    const ParameterType row = whole(0, static_cast<double>(summary.rows.size() - 1));
    const Value found = checked_member(summary.details, "requests",
                                       list(record({{"number", whole(0, 1e9)}, {"response", amount()}, {"row", row}})));
    std::vector<RequestSummary> requests;
    for (const Value& each : found.items())
        requests.push_back({each["number"].count(), each["response"].number(), each["row"].count()});
    return requests;
}

std::optional<Traffic> traffic_in(const TimelineSummary& summary) {
    const Value found =
        checked_member(summary.details, "traffic", shape::tuple(std::vector(purpose_count, shape::whole(0, 1e15))));
    if (!found.present()) return std::nullopt;
    Traffic traffic{};
    std::ranges::transform(found.items(), traffic.begin(), &Value::count);
    return traffic;
}

bool has_sound_requests(const TimelineSummary& summary) {
    const Value* const stored = summary.details.find("requests");
    return stored == nullptr || ((*stored == Value::list() || !requests_in(summary).empty()) && traffic_in(summary));
}

}  // namespace loadstone
