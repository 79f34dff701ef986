#pragma once

#include "base/units.hpp"
#include "base/value.hpp"
#include "sim/settings/parameter.hpp"

namespace loadstone {

using Shape = ParameterType;
using Family = KindSet;

}  // namespace loadstone
