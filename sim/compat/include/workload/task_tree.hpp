#pragma once

#include "sim/families/trees/workloads/task_tree.hpp"
