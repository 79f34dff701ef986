#pragma once

#include "sim/compat/protocol.hpp"

namespace loadstone {

using v0_1::Protocol;

}  // namespace loadstone
