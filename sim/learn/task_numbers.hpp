#pragma once

#include <vector>

#include "sim/learn/measured_run.hpp"

namespace loadstone {

/// Finds which jobs of the runs are the same task, and sets each run's `work`, `name_numbers` and `tasks`.
/// A name such as `work 7` or `run.sh_7` may stand for anything in a log of other work.
void number_tasks_of_each_work(std::vector<MeasuredRun>& runs);

}  // namespace loadstone
