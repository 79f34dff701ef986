#pragma once

#include "sim/family/work_family.hpp"

namespace loadstone {

inline constexpr std::string_view trees_family_name = "peers";

/// Tasks that spawn tasks, on processing elements (PEs) that have no master.
WorkFamily trees_family();

}  // namespace loadstone
