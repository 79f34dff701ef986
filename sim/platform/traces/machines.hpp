#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/platform/traces/trace_source.hpp"
#include "sim/tables/table.hpp"

namespace loadstone {

struct MachineRows {
    std::string name;
    std::vector<std::size_t> rows;
};

/// In natural order.
std::vector<MachineRows> rows_by_machine(const Table& table, std::size_t column);

/// The column that `machine_column` names or that is headed as machines; without a header, the first of words.
std::optional<std::size_t> find_machine_column(const Table& table, const TraceSource& source);

struct MachineTable {
    std::string name;  ///< Empty if `machine` chose none
    Table table;
};

/// The rows of each machine that `machine` names, and of a report only those for all CPUs together. Without that key
/// the table must be of one machine.
std::vector<MachineTable> chosen_machines(Table table, const TraceSource& source);

}  // namespace loadstone
