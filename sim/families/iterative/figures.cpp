#include "sim/families/iterative/figures.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "sim/families/iterative/log.hpp"
#include "sim/families/iterative/workload.hpp"

namespace loadstone {

void each_iteration(const Timeline& timeline, const RunEnvironment& environment,
                    const std::function<void(std::size_t, IterationResult)>& take) {
    auto chunk = timeline.chunks.begin();
    for (std::size_t number = 0; number < timeline.log_as<IterationLog>().size(); ++number) {
        const Iteration& iteration = timeline.log_as<IterationLog>()[number];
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

std::size_t iteration_of(const Chunk& chunk, const RunEnvironment& environment) {
    return chunk.ranges.front().first / environment.workload_as<IterativeWorkload>().load.items;
}

double IterationResult::spread() const {
    Seconds first = time;
    for (const Share& share : shares) first = share.items > 0 ? std::min(first, share.finish) : first;
    return time > 0 ? 1 - first / time : 0;
}

void measure_iterations(const Timeline& timeline, const RunEnvironment& environment, Result& result) {
    double sum = 0;
    double count = 0;
    each_iteration(timeline, environment, [&](std::size_t, const IterationResult& iteration) {
        sum += iteration.spread();
        ++count;
    });
    if (count > 0) result.figures.set(figure::finish_spread, sum / count);
}

}  // namespace loadstone
