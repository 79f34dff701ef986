#pragma once

#include "sim/settings/value.hpp"

namespace loadstone {

/// The scenario's JSON Schema (draft 2020-12), from the declared parameters.
Value scenario_schema();

}  // namespace loadstone
