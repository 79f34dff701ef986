#pragma once

#include <cstdint>

namespace loadstone::v0_1 {

enum class Protocol : std::uint8_t { master_worker, peers, iterative, requests };

}  // namespace loadstone::v0_1
