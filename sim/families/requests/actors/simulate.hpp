#pragma once

#include "sim/protocol/run.hpp"

namespace loadstone {

/// A client finds servers for its requests.
Timeline run_requests(const RunSetup& setup);

}  // namespace loadstone
