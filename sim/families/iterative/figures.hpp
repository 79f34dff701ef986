#pragma once

#include <functional>
#include <vector>

#include "sim/metrics/result.hpp"

namespace loadstone {

namespace figure {

inline constexpr Figure finish_spread{
    "finish_spread", Figure::Unit::ratio,
    "Over the iterations that ended, the mean of 1 − the first client's finish ÷ the iteration's time."};

}  // namespace figure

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

std::size_t iteration_of(const Chunk& chunk, const RunEnvironment& environment);
/// Calls `take(number, result)` for each iteration that ended, without keeping them all.
void each_iteration(const Timeline& timeline, const RunEnvironment& environment,
                    const std::function<void(std::size_t, IterationResult)>& take);

void measure_iterations(const Timeline& timeline, const RunEnvironment& environment, Result& result);

/// For a run that finished: the best split of each iteration in turn, with the future known and messages free. Where
/// the cost is not linear, more and smaller shares are less work; so it allows a client as many as any had in this run.
std::optional<Seconds> iterative_lower_bound(const Timeline& timeline, const RunEnvironment& environment);

}  // namespace loadstone
