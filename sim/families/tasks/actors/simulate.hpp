#pragma once

#include "sim/protocol/run.hpp"

namespace loadstone {

/// A master hands tasks to workers.
Timeline run_master_worker(const RunSetup& setup);

}  // namespace loadstone
