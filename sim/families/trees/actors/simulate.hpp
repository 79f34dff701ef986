#pragma once

#include "sim/protocol/run.hpp"

namespace loadstone {

/// PEs pass tasks to each other.
Timeline run_peers(const RunSetup& setup);

}  // namespace loadstone
