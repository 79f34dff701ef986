#pragma once

#include "sim/platform/load.hpp"

namespace loadstone {

CurveKinds::Entry trace_load();
CurveKinds::Entry trace_failures();

}  // namespace loadstone
