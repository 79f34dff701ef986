#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sim/base/ids.hpp"

namespace loadstone {

/// Which task spawns which, and how their replies give the answer. A task's children are consecutive, and come after
/// it.
struct TaskTree {
    enum class Combine { sum, least };
    struct Node {
        TaskId first_child = 0;
        std::uint32_t children = 0;
        double value = 0;  ///< Its own part of its reply, to be combined with its children's
    };

    std::vector<Node> nodes;
    /// One for each round. A round begins when the one before has its reply.
    std::vector<TaskId> roots;
    Combine combine = Combine::sum;
    /// From the rounds' replies.
    std::function<double(const std::vector<double>&)> answer = [](const std::vector<double>& replies) {
        return replies.back();
    };
};

}  // namespace loadstone
