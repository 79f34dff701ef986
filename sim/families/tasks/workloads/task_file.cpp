#include "sim/families/tasks/workloads/task_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/ids.hpp"
#include "sim/base/text.hpp"
#include "sim/tables/cells.hpp"
#include "sim/tables/table.hpp"

namespace loadstone {
namespace {

/// `cost (Gf)`, `input_mb` or `GFLOP`, taken apart.
struct UnitHeading {
    std::string name;  ///< As `heading_key` gives it, without the unit
    std::optional<Unit> unit{};
    double factor = 1;
};

/// Headings are careless of letter case, so `mb` is megabytes.
std::string usual_spelling(std::string_view word) {
    std::string unit = lower_case(word);
    if (unit == "sec" || unit == "seconds") return "s";
    if (unit.ends_with("flop") || unit.ends_with("flops")) unit.erase(unit.rfind("lop"));
    if (unit.ends_with("bytes")) unit.erase(unit.rfind("ytes"));
    if (unit.ends_with('b')) unit.back() = 'B';
    if (unit.size() > 1 && (unit.back() == 'f' || unit.back() == 'B') && (unit[0] != 'k' || unit[1] == 'i'))
        unit[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(unit[0])));
    return unit;
}

UnitHeading split_heading(std::string_view heading) {
    std::string spaced(heading.substr(0, heading.find("[-]")));
    std::ranges::replace_if(
        spaced, [](char c) { return !is_letter(c) && !is_digit(c); }, ' ');
    const std::vector<std::string_view> words = split_words(spaced);
    if (words.empty() || !is_letter(words.back().front())) return {heading_key(spaced)};
    const std::string one = "1" + usual_spelling(words.back());
    const std::optional<Unit> unit = unit_of(one);
    if (!unit || unit == Unit::none) return {heading_key(spaced)};
    return {heading_key(spaced.substr(0, spaced.rfind(words.back()))), unit, parse_quantity(one, *unit).value()};
}

template <class Test>
std::optional<std::size_t> only_column(const Table& table, Test test) {
    std::optional<std::size_t> found;
    for (std::size_t column = 0; column < table.header().size(); ++column) {
        if (!test(split_heading(table.heading(column)))) continue;
        if (found)
            throw InputError({table.file()}, fmt::format("{} and {} are headed alike; rename one",
                                                         table.name_of(*found), table.name_of(column)));
        found = column;
    }
    return found;
}

std::size_t cost_column(const Table& table, const Value& settings) {
    if (settings["column"].present()) return table.column(settings["column"]);
    for (const std::string_view name : {"", "flops", "cost"}) {
        const auto is_it = [&](const UnitHeading& heading) {
            return heading.name == name && (!name.empty() || heading.unit == Unit::flops);
        };
        if (const std::optional<std::size_t> column = only_column(table, is_it)) return *column;
    }
    if (table.columns() == 1) return 0;
    settings["file"].reject(
        fmt::format(R"({} has {} and none is headed "flops"; set "column" to the one with the costs{})",
                    settings["file"].text(), counted(table.columns(), "column"),
                    table.header().empty() ? ", or write decimal points if its commas are decimal marks"
                                           : suggestion("", table.header())));
}

/// A cell's own unit goes before the heading's.
std::vector<double> amounts_in(const Table& table, std::size_t column, Unit unit, Inputs& inputs) {
    std::vector<double> amounts = table.amounts(column, unit);
    const UnitHeading heading = split_heading(table.heading(column));
    if (heading.unit && heading.unit != unit)
        inputs.warn({table.file()}, fmt::format("{} sounds like {}, but is read as {}", table.name_of(column),
                                                unit_name(*heading.unit), unit_name(unit)));
    for (std::size_t row = 0; row < amounts.size() && heading.unit == unit; ++row) {
        if (!is_letter(table.cell(row, column).back())) amounts[row] *= heading.factor;
    }
    return amounts;
}

/// `name` is `input` or `output`. The key of the same name replaces the column.
std::optional<std::size_t> bytes_column(const Table& table, const std::string& name, const Value& settings) {
    if (settings[name + "_bytes"].given()) return std::nullopt;
    return only_column(table, [&](const UnitHeading& heading) {
        return heading.name == name + "bytes" || (heading.name == name && heading.unit == Unit::bytes);
    });
}

/// Why a column that looks like `input_bytes` or `output_bytes` is not read; empty if there is none.
std::string hint_about_bytes(const Table& table, const std::string& name, const Value& settings) {
    const std::string key = name + "_bytes";
    const auto is_near = [&](const std::string& heading) {
        return heading_key(heading).starts_with(name) || nearest(heading, {"input_bytes", "output_bytes"}) == key;
    };
    if (std::ranges::none_of(table.header(), is_near)) return "";
    if (settings[key].given()) return fmt::format(R"(; the key "{}" holds for every task)", key);
    return fmt::format(R"(; for each task's {}, head its column "{}" or "{}_mb")", name, key, name);
}

TaskColumns columns_of_tasks(const Table& table, const Value& settings, Inputs& inputs) {
    std::vector<std::size_t> read{cost_column(table, settings)};
    std::string hints;
    const auto bytes_in = [&](const std::string& name) {
        const std::optional<std::size_t> column = bytes_column(table, name, settings);
        if (!column) hints += hint_about_bytes(table, name, settings);
        if (column) read.push_back(*column);
        return column ? amounts_in(table, *column, Unit::bytes, inputs) : std::vector<Bytes>();
    };
    TaskColumns columns{amounts_in(table, read.front(), Unit::flops, inputs), bytes_in("input"), bytes_in("output")};
    if (const std::string unread = table.unread_columns(read); !unread.empty())
        inputs.warn({table.file()},
                    unread + (hints.empty() ? "; a task has only a cost, input bytes and output bytes" : hints));
    return columns;
}

}  // namespace

std::shared_ptr<const TaskColumns> read_task_file(const Value& settings, Inputs& inputs) {
    const Value& file = settings["file"];
    const std::string key = fmt::format("tasks {} {} {} {}", brief(settings["column"]), settings["input_bytes"].given(),
                                        settings["output_bytes"].given(), file.path().string());
    return inputs.once<TaskColumns>(key, [&] {
        const Table table(as_plain_text(inputs.read(file.path(), file.place())), file.path());
        if (table.header().empty() && table.columns() == 1 && table.rows() > 1 && table.cell(0, 0) == "0" &&
            table.cell(1, 0) != "0")
            inputs.warn(table.place(0), "this 0 is read as a task; remove it if it is the heading that pandas writes");
        return columns_of_tasks(table, settings, inputs);
    });
}

}  // namespace loadstone
