#pragma once

#include "base/random.hpp"
#include "base/units.hpp"
#include "sim/platform/availability.hpp"

namespace loadstone {

using Walk = AvailabilityCursor;

}  // namespace loadstone
