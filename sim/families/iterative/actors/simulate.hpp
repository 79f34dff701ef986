#pragma once

#include "sim/protocol/run.hpp"

namespace loadstone {

/// A server splits a divisible load among clients, again and again.
Timeline run_iterative(const RunSetup& setup);

}  // namespace loadstone
