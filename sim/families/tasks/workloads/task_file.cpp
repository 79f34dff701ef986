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

/// `name` is `input` or `output`.
std::vector<Bytes> bytes_in(const Table& table, const std::string& name, Inputs& inputs) {
    const auto is_it = [&](const UnitHeading& heading) {
        return heading.name == name + "bytes" || (heading.name == name && heading.unit == Unit::bytes);
    };
    if (const std::optional<std::size_t> column = only_column(table, is_it))
        return amounts_in(table, *column, Unit::bytes, inputs);
    for (const std::string& other : table.header()) {
        if (nearest(other, {"input_bytes", "output_bytes"}) != name + "_bytes") continue;
        inputs.warn({table.file()},
                    fmt::format(R"(the column {} is not read; did you mean "{}_bytes"?)", in_quotes(other), name));
    }
    return {};
}

}  // namespace

std::shared_ptr<const TaskColumns> read_task_file(const Value& settings, Inputs& inputs) {
    const Value& file = settings["file"];
    return inputs.once<TaskColumns>(fmt::format("tasks {} {}", brief(settings["column"]), file.path().string()), [&] {
        const Table table(as_plain_text(inputs.read(file.path(), file.place())), file.path());
        if (table.header().empty() && table.columns() == 1 && table.rows() > 1 && table.cell(0, 0) == "0" &&
            table.cell(1, 0) != "0")
            inputs.warn(table.place(0), "this 0 is read as a task; remove it if it is the heading that pandas writes");
        return TaskColumns{amounts_in(table, cost_column(table, settings), Unit::flops, inputs),
                           bytes_in(table, "input", inputs), bytes_in(table, "output", inputs)};
    });
}

}  // namespace loadstone
