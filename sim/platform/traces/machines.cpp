#include "sim/platform/traces/machines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "sim/base/text.hpp"
#include "sim/platform/traces/headings.hpp"
#include "sim/tables/cells.hpp"

namespace loadstone {
namespace {

bool is_name(std::string_view cell) { return !cell.empty() && !is_figure(cell) && !begins_with_missing_number(cell); }

/// In a report, the column that tells the CPUs apart.
std::optional<std::size_t> cpu_column(const Table& table) {
    const bool is_report =
        std::ranges::any_of(table.header(), [](std::string_view heading) { return has_word(heading, "idle"); });
    const std::optional<std::size_t> column = is_report ? table.find_column("cpu") : std::nullopt;
    return column && table.begins_with_any(*column, names_all_cpus) ? column : std::nullopt;
}

void warn_of_possible_machines(const Table& table, const TraceSource& source) {
    constexpr std::size_t sampled = 10'000;
    const std::size_t rows = std::min(table.rows(), sampled);
    for (std::size_t column = 0; column < table.columns(); ++column) {
        if (!is_name(table.cell(0, column))) continue;
        std::set<std::string_view> names;
        for (std::size_t row = 0; row < rows; ++row) names.insert(table.cell(row, column));
        if (names.size() < 2 || 2 * names.size() > rows || names.contains("")) continue;
        source.warn(fmt::format(
            R"({} has several values, which are not read; if they are machines, set "machine_column" and "machine")",
            table.name_of(column)));
    }
}

}  // namespace

std::vector<MachineRows> rows_by_machine(const Table& table, std::size_t column) {
    std::vector<MachineRows> machines;
    std::unordered_map<std::string_view, std::size_t> places;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const std::string_view name = table.cell(row, column);
        if (name.empty()) table.reject(row, column, "is empty");
        const auto [place, is_new] = places.try_emplace(name, machines.size());
        if (is_new) machines.push_back({std::string(name), {}});
        machines[place->second].rows.push_back(row);
    }
    std::ranges::sort(machines, natural_less, &MachineRows::name);
    return machines;
}

std::optional<std::size_t> find_machine_column(const Table& table, const TraceSource& source) {
    if (source["machine_column"].present()) return table.column(source["machine_column"]);
    const auto is_named_as = [&](std::string_view key, std::size_t column) {
        return source[key].present() && table.column(source[key]) == column;
    };
    for (std::size_t column = 0; column < table.columns() && table.columns() > 1; ++column) {
        if (is_named_as("column", column) || is_named_as("time_column", column)) continue;
        if (table.header().empty() ? is_name(table.cell(0, column)) && !table.begins_with_any(column, is_figure)
                                   : heads_machines(table.heading(column)))
            return column;
    }
    return std::nullopt;
}

std::vector<MachineTable> chosen_machines(Table table, const TraceSource& source) {
    if (const std::optional<std::size_t> cpu = cpu_column(table)) {
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row < table.rows(); ++row) {
            if (table.cell(row, *cpu).empty()) table.reject(row, *cpu, "is empty");
            if (names_all_cpus(table.cell(row, *cpu))) rows.push_back(row);
        }
        table = table.only(rows);
    }
    const Value& wanted = source["machine"];
    const std::optional<std::size_t> column = find_machine_column(table, source);
    if (!column) warn_of_possible_machines(table, source);
    if (!column && wanted.present())
        wanted.reject(table.file() + R"( has no column of machines; set "machine_column")");
    const std::vector<MachineRows> machines = column ? rows_by_machine(table, *column) : std::vector<MachineRows>();
    std::vector<MachineTable> chosen;
    if (!wanted.present() && machines.size() <= 1) {
        chosen.push_back({"", std::move(table)});
        return chosen;
    }
    std::vector<std::string> names;
    for (const MachineRows& machine : machines) {
        names.push_back(machine.name);
        if (wanted.present() && matches_pattern(machine.name, wanted.text()))
            chosen.push_back({machine.name, table.only(machine.rows)});
    }
    if (!wanted.present()) {
        throw InputError(
            {table.file()},
            fmt::format(R"({} names {} machines, such as {}; set "machine" to one, or to "*" for one on each host)",
                        table.name_of(*column), names.size(), in_quotes(names.front())));
    }
    if (chosen.empty())
        wanted.reject(fmt::format("{} has no machine {}{}", table.file(), in_quotes(wanted.text()),
                                  suggestion(wanted.text(), names)));
    return chosen;
}

}  // namespace loadstone
