#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/base/text.hpp"
#include "sim/platform/traces/headings.hpp"
#include "sim/platform/traces/monitors/monitors.hpp"
#include "sim/tables/cells.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {
namespace {

/// Whether the first rows all pass.
template <class Test>
bool first_rows_pass(const Table& table, Test test) {
    constexpr std::size_t sampled = 20;
    for (std::size_t row = 0; row < std::min(table.rows(), sampled); ++row) {
        if (!test(row)) return false;
    }
    return true;
}

/// The headings of `sar -u`, if the columns from `first` on add up to 100, or in a missing sample to 0.
std::string_view cpu_layout(const Table& table, std::size_t first) {
    static const std::map<std::size_t, std::string_view> layouts{
        {5, "%user %nice %system %iowait %idle"},
        {6, "%user %nice %system %iowait %steal %idle"},
        {9, "%usr %nice %sys %iowait %steal %irq %soft %guest %idle"},
        {10, "%usr %nice %sys %iowait %steal %irq %soft %guest %gnice %idle"}};
    const auto layout = layouts.find(table.columns() - first);
    const auto adds_up = [&](std::size_t row) {
        double sum = 0;
        for (std::size_t column = first; column < table.columns(); ++column) {
            if (!looks_numeric(table.cell(row, column))) return false;
            sum += table.number(row, column);
        }
        return std::abs(sum - 100) < 1 || (sum == 0 && row > 0);
    };
    return layout != layouts.end() && first_rows_pass(table, adds_up) ? layout->second : "";
}

/// The headings of `sar -q`, if the columns from `first` on are two counts of processes and then three averages.
std::string_view queue_layout(const Table& table, std::size_t first) {
    const std::size_t columns = table.columns() - first;
    const auto is_count = [](std::string_view cell) { return !cell.empty() && std::ranges::all_of(cell, is_digit); };
    const auto fits = [&](std::size_t row) {
        const auto has_two_decimals = [&](std::size_t column) {
            const std::string_view cell = table.cell(row, first + column);
            return looks_numeric(cell) && cell.size() > 3 && cell.find_first_of(".,") == cell.size() - 3;
        };
        return is_count(table.cell(row, first)) && is_count(table.cell(row, first + 1)) &&
               table.number(row, first) < table.number(row, first + 1) && has_two_decimals(2) && has_two_decimals(3) &&
               has_two_decimals(4);
    };
    if ((columns != 5 && columns != 6) || !first_rows_pass(table, fits)) return "";
    return columns == 5 ? "runq-sz plist-sz ldavg-1 ldavg-5 ldavg-15"
                        : "runq-sz plist-sz ldavg-1 ldavg-5 ldavg-15 blocked";
}

}  // namespace

std::string headings_by_layout(const Table& table) {
    if (const std::size_t columns = table.columns(); columns == 5 || columns == 6) {
        const std::vector<std::string_view> processes = split(table.cell(0, columns - 2), '/');
        if (processes.size() == 2 && std::ranges::all_of(processes, looks_numeric))
            return fmt::format("{}ldavg-1 ldavg-5 ldavg-15 processes pid", columns == 6 ? "time " : "");
    }
    const bool is_sadf = table.columns() > 3 && !is_figure(table.cell(0, 0)) && looks_numeric(table.cell(0, 1)) &&
                         is_figure(table.cell(0, 2));
    if (!is_sadf && !is_clock(table.cell(0, 0))) return "";
    std::string headings = is_sadf ? "hostname interval timestamp " : "time ";
    std::size_t first = is_sadf ? 3 : 1;
    if (const std::string_view queue = queue_layout(table, first); !queue.empty()) return headings + std::string(queue);
    if (table.begins_with_any(first, names_all_cpus)) {
        headings += "CPU ";
        ++first;
    }
    const std::string_view cpu = cpu_layout(table, first);
    return cpu.empty() ? "" : headings + std::string(cpu);
}

}  // namespace loadstone
