#pragma once

#include "sim/family/work_family.hpp"

namespace loadstone {

/// Requests for a service, whose client must first find servers that offer it.
WorkFamily requests_family();

}  // namespace loadstone
