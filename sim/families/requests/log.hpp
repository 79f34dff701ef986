#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/base/ids.hpp"
#include "sim/base/units.hpp"

namespace loadstone {

/// What a message is for. All but `work` are discovery.
enum class Purpose : std::uint8_t { work, question, answer, report, election };
inline constexpr std::size_t purpose_count = 5;

/// The messages of each Purpose.
using Traffic = std::array<std::size_t, purpose_count>;

struct Request {
    Seconds made;
    Seconds searching = 0;  ///< In all, waiting for servers' names
    std::size_t timeouts = 0;
    Seconds end = never;               ///< When it was answered, or given up
    std::optional<WorkerId> server{};  ///< Whose answer was used
};

struct RequestLog {
    std::vector<Request> requests;  ///< Those that were made
    Traffic traffic{};
};

}  // namespace loadstone
