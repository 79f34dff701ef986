#pragma once

#include <optional>
#include <vector>

#include "sim/base/units.hpp"

namespace loadstone {

struct Iteration {
    Seconds start;
    Seconds end = never;
    std::optional<Seconds> predicted{};  ///< Its length, by the strategy
};

/// Those that began.
using IterationLog = std::vector<Iteration>;

}  // namespace loadstone
