#pragma once

#include "sim/platform/load.hpp"

namespace loadstone {

/// The kinds of a scenario's `failures`. Their curves are 1 while a host or link is up, and 0 while it is down.
const CurveKinds& failure_kinds();

}  // namespace loadstone
