#pragma once

#include "sim/workload/task_tree.hpp"
