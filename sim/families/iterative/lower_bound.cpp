#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <utility>

#include "sim/families/iterative/figures.hpp"
#include "sim/families/iterative/log.hpp"
#include "sim/families/iterative/workload.hpp"

namespace loadstone {
namespace {

/// For each iteration.
std::vector<std::size_t> most_shares_of_a_client(const Timeline& timeline, const RunEnvironment& environment) {
    std::vector<std::pair<std::size_t, std::size_t>> counts(environment.roles.workers.size());
    std::vector<std::size_t> most(timeline.log_as<IterationLog>().size(), 1);
    for (const Chunk& chunk : timeline.chunks) {
        if (chunk.outcome != Outcome::used) continue;
        auto& [iteration, count] = counts[chunk.worker];
        if (iteration != iteration_of(chunk, environment)) count = 0;
        iteration = iteration_of(chunk, environment);
        most[iteration] = std::max(most[iteration], ++count);
    }
    return most;
}

/// The items, not rounded, of the largest share that costs at most so much; up to more than there are.
double largest_share(const DivisibleLoad& load, Flops flops) {
    const double size = 2 * static_cast<double>(load.items);
    if (flops >= load.cost_of(size)) return size;
    if (flops <= load.cost.front()) return 0;
    // Newton's method stays above the root of a convex function, and no term alone can cost more than the whole.
    double items = size;
    for (std::size_t power = 1; power < load.cost.size(); ++power)
        items =
            std::min(items, std::pow((flops - load.cost.front()) / load.cost[power], 1 / static_cast<double>(power)));
    for (int step = 0; step < 50 && load.cost_of(items) > flops * (1 + 1e-15); ++step) {
        double slope = 0;
        for (std::size_t power = load.cost.size() - 1; power > 0; --power)
            slope = slope * items + static_cast<double>(power) * load.cost[power];
        items -= (load.cost_of(items) - flops) / slope;
    }
    return items;
}

/// For a given number of shares, equal ones are best; and each further share gains less than the one before.
double most_items_for(const DivisibleLoad& load, Flops flops, std::size_t shares) {
    const auto items_in = [&](std::size_t count) {
        return static_cast<double>(count) * largest_share(load, flops / static_cast<double>(count));
    };
    std::size_t fewest = load.cost.front() == 0 ? shares : 1;
    while (fewest < shares) {
        const std::size_t middle = (fewest + shares) / 2;
        if (items_in(middle + 1) > items_in(middle)) {
            fewest = middle + 1;
        } else {
            shares = middle;
        }
    }
    return items_in(shares);
}

}  // namespace

std::optional<Seconds> iterative_lower_bound(const Timeline& timeline, const RunEnvironment& environment) {
    if (!timeline.execution_time()) return std::nullopt;
    const DivisibleLoad& load = environment.workload_as<IterativeWorkload>().load;
    const std::vector<std::size_t> most_shares = most_shares_of_a_client(timeline, environment);
    std::vector<Availability> capacities;
    capacities.reserve(environment.roles.workers.size());
    for (WorkerId worker = 0; worker < environment.roles.workers.size(); ++worker)
        capacities.push_back(environment.conditions_of(worker).capacity());

    Seconds start = 0;
    for (std::size_t number = 0; number < timeline.log_as<IterationLog>().size(); ++number) {
        const Iteration& iteration = timeline.log_as<IterationLog>()[number];
        const std::size_t shares = most_shares[number];
        const auto surplus_by = [&](Seconds end) {
            double items = 0;
            for (WorkerId worker = 0; worker < capacities.size(); ++worker)
                items += most_items_for(load, environment.benchmark(worker) * capacities[worker].integral(start, end),
                                        shares);
            // Exactly enough must count as enough, or the search could end anywhere in a pause that follows.
            return items - static_cast<double>(load.items) * (1 - 1e-13);
        };
        // The run's own length for the iteration is a near guess, and by its end the bound's has surely ended.
        Seconds early = start;
        Seconds late = std::min(start + (iteration.end - iteration.start), iteration.end);
        double at_early = surplus_by(early);
        if (at_early >= 0) continue;
        double at_late = surplus_by(late);
        while (at_late <= 0 && late < iteration.end) {
            early = std::exchange(late, late > start ? std::min(late + (late - start), iteration.end) : iteration.end);
            at_early = std::exchange(at_late, surplus_by(late));
        }
        std::uintmax_t most_steps = 100;
        const auto is_close = [start](Seconds low, Seconds high) { return high - low <= 1e-10 * (high - start); };
        start = at_late <= 0 ? late
                             : boost::math::tools::toms748_solve(surplus_by, early, late, at_early, at_late, is_close,
                                                                 most_steps)
                                   .first;
    }
    return start;
}

}  // namespace loadstone
