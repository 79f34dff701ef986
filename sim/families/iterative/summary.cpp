#include "sim/families/iterative/summary.hpp"

#include <algorithm>

#include "sim/base/division.hpp"
#include "sim/families/iterative/figures.hpp"
#include "sim/settings/stored_data.hpp"

namespace loadstone {

namespace {

std::vector<IterationSummary> summarise_iterations(const Timeline& timeline, const RunEnvironment& environment,
                                                   std::size_t marks) {
    const std::size_t workers = environment.roles.workers.size();
    const std::size_t per_row = workers_per_row(workers, marks);
    const std::size_t rows = divide_up(workers, per_row);
    const std::size_t most = std::clamp<std::size_t>(marks / rows, 20, 100);
    const std::size_t stride = divide_up(environment.workload.size(), most);
    std::vector<IterationSummary> summaries;
    each_iteration(timeline, environment, [&](std::size_t number, const IterationResult& result) {
        if (number % stride != 0) return;
        IterationSummary summary{number, result.time, std::vector<double>(rows), std::vector<Seconds>(rows)};
        for (std::size_t worker = 0; worker < workers; ++worker) {
            const std::size_t row = worker / per_row;
            summary.shares[row] += static_cast<double>(result.shares[worker].items) /
                                   static_cast<double>(std::min(per_row, workers - row * per_row));
            summary.finishes[row] = std::max(summary.finishes[row], result.shares[worker].finish);
        }
        summaries.push_back(std::move(summary));
    });
    return summaries;
}

}  // namespace

void summarise_iterative(const FinishedRun& run, TimelineSummary& summary) {
    Value list = Value::list();
    for (const IterationSummary& each : summarise_iterations(run.timeline, run.environment, run.marks)) {
        list.append(Value::object_of({{"number", Value::of_count(each.number)},
                                      {"time", Value::of_number(each.time)},
                                      {"shares", list_of_numbers(each.shares)},
                                      {"finishes", list_of_numbers(each.finishes)}}));
    }
    summary.details.set("iterations", list);
}

std::vector<IterationSummary> iterations_in(const TimelineSummary& summary) {
    using namespace shape;
    const ParameterType for_each_row = tuple(std::vector(summary.rows.size() - 1, amount()));
    const Value found = checked_member(
        summary.details, "iterations",
        list(record(
            {{"number", whole(0, 1e9)}, {"time", amount()}, {"shares", for_each_row}, {"finishes", for_each_row}})));
    std::vector<IterationSummary> iterations;
    for (const Value& each : found.items())
        iterations.push_back(
            {each["number"].count(), each["time"].number(), numbers_in(each["shares"]), numbers_in(each["finishes"])});
    return iterations;
}

bool has_sound_iterations(const TimelineSummary& summary) {
    const Value* const stored = summary.details.find("iterations");
    return stored == nullptr || *stored == Value::list() || !iterations_in(summary).empty();
}

}  // namespace loadstone
