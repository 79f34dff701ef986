#pragma once

#include <vector>

#include "sim/families/tasks/strategies/scheduler.hpp"
#include "sim/settings/parameter.hpp"

namespace loadstone {

/// μ and σ of a task's time, for the rules that are derived from them.
struct TaskTimes {
    /// The parameters for a strategy to declare, followed by its own.
    static std::vector<Parameter> parameters(std::vector<Parameter> own = {});

    TaskTimes(const Value& settings, const SchedulerContext& context);

    /// σ/μ, or 0 for tasks that take no time.
    [[nodiscard]] double variation() const { return mean > 0 ? deviation / mean : 0; }

    Seconds mean;
    Seconds deviation;
};

/// h, for the rules that weigh it against the tasks' times.
Parameter overhead_parameter();
Seconds request_overhead(const Value& settings, const SchedulerContext& context);

}  // namespace loadstone
