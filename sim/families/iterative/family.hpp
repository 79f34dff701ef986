#pragma once

#include "sim/family/work_family.hpp"

namespace loadstone {

inline constexpr std::string_view iterative_family_name = "iterative";

/// A divisible load that a server splits among its clients, iteration after iteration.
WorkFamily iterative_family();

}  // namespace loadstone
