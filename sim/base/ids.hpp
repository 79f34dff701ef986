#pragma once

#include <cstdint>

namespace loadstone {

/// A host's place in the Inventory.
using HostId = std::uint32_t;
/// A worker's place among the workers.
using WorkerId = std::uint32_t;
using TaskId = std::uint32_t;

inline constexpr double most_tasks = 50'000'000;

}  // namespace loadstone
