#pragma once

#include <cstddef>
#include <string>

#include "sim/base/units.hpp"

namespace loadstone {

/// A decision among candidates, each with a predicted end. Times count from the run's start.
struct Choice {
    Seconds time = 0;
    std::size_t unassigned = 0;  ///< The tasks that it was made for
    std::size_t candidate = 0;   ///< Its place in the list
    std::string name{};
    Seconds predicted = 0;
    std::string runner_up{};  ///< Empty if there was none
    Seconds runner_up_predicted = 0;
};

}  // namespace loadstone
