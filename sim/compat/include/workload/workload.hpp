#pragma once

#include "base/inputs.hpp"
#include "base/parameter.hpp"
#include "base/random.hpp"
#include "base/units.hpp"
#include "sim/compat/workload.hpp"
#include "workload/task_tree.hpp"

namespace loadstone {

using Iterative = DivisibleLoad;
using Requests = ServiceCalls;

using v0_1::iterative_workload;
using v0_1::matrix_grid_shape;
using v0_1::matrix_workload;
using v0_1::raytrace_workload;
using v0_1::requests_workload;
using v0_1::same_in_every_trial;
using v0_1::tasks_workload;
using v0_1::tree_workload;
using v0_1::Workload;
using v0_1::workload_kinds;
using v0_1::WorkloadKinds;
using v0_1::WorkloadSource;

}  // namespace loadstone
