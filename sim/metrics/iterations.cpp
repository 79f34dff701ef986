#include "sim/metrics/iterations.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "sim/base/division.hpp"

namespace loadstone {
namespace {

/// Calls `take(number, result)` for each iteration that ended, without keeping them all.
void each_iteration(const Timeline& timeline, const RunEnvironment& environment,
                    const std::function<void(std::size_t, IterationResult)>& take) {
    auto chunk = timeline.chunks.begin();
    for (std::size_t number = 0; number < timeline.iterations.size(); ++number) {
        const Iteration& iteration = timeline.iterations[number];
        if (iteration.end == never) return;
        IterationResult result{iteration.end - iteration.start, iteration.predicted,
                               std::vector<IterationResult::Share>(environment.roles.workers.size())};
        for (; chunk != timeline.chunks.end() && iteration_of(*chunk, environment) == number; ++chunk) {
            if (chunk->outcome != Outcome::used) continue;
            result.shares[chunk->worker].items += chunk->size();
            result.shares[chunk->worker].finish = chunk->answered - iteration.start;
        }
        take(number, std::move(result));
    }
}

}  // namespace

std::size_t iteration_of(const Chunk& chunk, const RunEnvironment& environment) {
    return chunk.ranges.front().first / environment.workload.iterative->items;
}

double IterationResult::spread() const {
    Seconds first = time;
    for (const Share& share : shares) first = share.items > 0 ? std::min(first, share.finish) : first;
    return time > 0 ? 1 - first / time : 0;
}

std::vector<IterationResult> iteration_results(const Timeline& timeline, const RunEnvironment& environment) {
    std::vector<IterationResult> results;
    each_iteration(timeline, environment,
                   [&results](std::size_t, IterationResult result) { results.push_back(std::move(result)); });
    return results;
}

std::optional<double> mean_finish_spread(const Timeline& timeline, const RunEnvironment& environment) {
    double sum = 0;
    double count = 0;
    each_iteration(timeline, environment, [&](std::size_t, const IterationResult& result) {
        sum += result.spread();
        ++count;
    });
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

std::vector<IterationSummary> summarise_iterations(const Timeline& timeline, const RunEnvironment& environment, std::size_t marks) {
    const std::size_t workers = environment.roles.workers.size();
    const std::size_t per_row = workers_per_row(workers, marks);
    const std::size_t rows = divide_up(workers, per_row);
    const std::size_t most = std::clamp<std::size_t>(marks / rows, 20, 100);
    const std::size_t stride = divide_up(environment.workload.tasks.size(), most);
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

}  // namespace loadstone
