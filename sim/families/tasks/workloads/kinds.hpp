#pragma once

#include "sim/workload/workload.hpp"

namespace loadstone {

WorkloadKinds::Entry tasks_workload();
WorkloadKinds::Entry raytrace_workload();
WorkloadKinds::Entry matrix_workload();

ParameterType matrix_grid_shape();

}  // namespace loadstone
