#pragma once

#include "sim/base/problem.hpp"

namespace loadstone {

using Place = SourceLocation;

}  // namespace loadstone
