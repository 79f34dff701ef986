#pragma once

#include <string_view>

#include "sim/metrics/common_figures.hpp"

namespace loadstone {

/// What strategies are compared by. Usually that is the execution time. Work that is a stream of items, each served or
/// given up by itself, is ranked by the fewest failures, and then by the time that the mean item took.
struct RankingRule {
    const Figure* time = &figure::execution_time;  ///< A run that served no item has none
    std::string_view time_name = "execution time";

    // Only for items.
    const Figure* failures = nullptr;
    std::string_view item{};             ///< A noun whose plural ends in s
    std::string_view why_failed{};       ///< Follows "It gave up 3 of the items, "
    std::string_view why_none_served{};  ///< Follows "it served no item: "

    [[nodiscard]] bool is_per_item() const { return failures != nullptr; }
    /// For a column of a table.
    [[nodiscard]] std::string_view heading() const { return is_per_item() ? time_name : "time"; }
};

inline constexpr RankingRule by_execution_time{};

}  // namespace loadstone
