#pragma once

#include "base/inputs.hpp"
#include "base/parameter.hpp"
#include "base/random.hpp"
#include "base/units.hpp"
#include "sim/workload/workload.hpp"
#include "workload/task_tree.hpp"
