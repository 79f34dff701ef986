#pragma once

#include "sim/workload/protocol.hpp"
