#pragma once

#include <array>
#include <string_view>

#include "sim/metrics/timeline_summary.hpp"

namespace loadstone {

/// In the order of Activity.
inline constexpr std::array<std::string_view, activity_count> activity_names{
    "computing", "discarded", "lost",         "overhead",  "down",
    "to worker", "to master", "lost message", "link down", "CPU available"};

constexpr std::string_view name_of(Activity activity) { return activity_names[static_cast<std::size_t>(activity)]; }

constexpr bool is_computation(Activity activity) { return activity <= Activity::lost; }
constexpr bool is_of_network(Activity activity) {
    return activity >= Activity::to_worker && activity <= Activity::cut_off;
}

}  // namespace loadstone
