#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/families/tasks/strategies/master_strategy.hpp"

namespace loadstone {

struct Candidate {
    std::size_t place;  ///< In the list
    std::string name;
    MasterStrategy strategy;

    /// It can take over the unassigned work of a run that began with the other.
    [[nodiscard]] bool can_follow(const Candidate& other) const;
};

/// Those of adaptive's checked settings, or else the default ones. What it is given of the parameters that all
/// strategies take holds for each of them.
std::vector<Candidate> candidates_of(const Value& settings);

/// The strategies with a master that are worth trying, with their useful chunks and prefetching, as a user would write
/// them. The simpler come first.
std::vector<Value> useful_strategies();

}  // namespace loadstone
