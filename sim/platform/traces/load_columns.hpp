#pragma once

#include <optional>

#include "sim/platform/traces/headings.hpp"
#include "sim/platform/traces/trace_source.hpp"
#include "sim/tables/table.hpp"

namespace loadstone {

/// Where in a table its load is.
struct LoadColumns {
    std::optional<std::size_t> time;
    std::size_t value = 0;
    /// The value is the idle share among a report's shares of the CPU, and the load is the rest.
    bool is_idle_share = false;
    std::vector<std::size_t> added{};       ///< Other shares that count with it
    std::vector<std::size_t> all_shares{};  ///< If they make up the whole CPU, with the idle one first
};

/// Throws an InputError that names the key to set, unless the table and the settings leave one choice.
LoadColumns find_load_columns(const Table& table, const TraceSource& source);

/// What the values are, by `values` or else by the heading. Where neither says, they are utilization, with a warning;
/// but anything that speaks against that is an error.
Meaning find_meaning(const Table& table, const LoadColumns& columns, double largest, const TraceSource& source);

}  // namespace loadstone
