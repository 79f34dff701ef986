#pragma once

#include "sim/family/work_family.hpp"

namespace loadstone {

inline constexpr std::string_view tasks_family_name = "master-worker";

/// Independent tasks, which a master hands to workers. `adaptive` takes its candidates from `strategies`.
WorkFamily tasks_family(const KindSet& strategies);

}  // namespace loadstone
