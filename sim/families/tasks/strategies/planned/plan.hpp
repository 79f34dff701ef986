#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "sim/families/tasks/strategies/master_strategy.hpp"

// Strategies that fix every worker's share at the start, and send it as one chunk.

namespace loadstone {

struct Plan {
    std::vector<std::vector<TaskId>> shares;  ///< One for each worker
    std::vector<double> forecasts{};          ///< The availability expected of each, if the plan rests on one
};

MasterStrategy from_plan(std::function<Plan(const SchedulerContext&)> make_plan);

/// Cuts the list into consecutive shares of these sizes.
std::vector<std::vector<TaskId>> cut_into_shares(const std::vector<TaskId>& tasks,
                                                 const std::vector<std::size_t>& sizes);
std::vector<TaskId> all_tasks(const SchedulerContext& context);

}  // namespace loadstone
