#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/base/text.hpp"
#include "sim/platform/traces/failure_trace.hpp"
#include "sim/platform/traces/load_columns.hpp"
#include "sim/platform/traces/load_trace.hpp"
#include "sim/platform/traces/machines.hpp"
#include "sim/platform/traces/times.hpp"
#include "sim/platform/traces/trace_table.hpp"
#include "sim/tables/cells.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {
namespace {

/// As in `usage_grouped_300_seconds.csv`.
std::optional<Seconds> step_in_name(const std::string& file) {
    std::string name = lower_case(std::filesystem::path(file).stem().string());
    std::ranges::replace_if(
        name, [](char c) { return c == '_' || c == '-'; }, ' ');
    const std::vector<std::string_view> words = split_words(name);
    for (std::size_t i = 0; i + 2 < words.size(); ++i) {
        const double step = parse_number(words[i + 1]).value_or(0) * time_unit_of(words[i + 2]).value_or(0);
        if (has_word(words[i], "grouped every step") && step > 0 && step < 1e9) return step;
    }
    return std::nullopt;
}

class TableTrace {
public:
    TableTrace(const Table& table, const TraceSource& source)
        : table_(table), source_(source), columns_(find_load_columns(table, source)), trace_{table.file()} {}

    LoadTrace read() {
        std::vector<Seconds> times = row_times();
        const std::vector<std::size_t> rows = rows_in_order(times);
        trace_.samples.reserve(rows.size());
        for (const std::size_t row : rows) trace_.samples.push_back({times[row] - times[rows.front()], value_at(row)});
        times.resize(rows.size());
        std::ranges::transform(trace_.samples, times.begin(), &Step::time);
        if (trace_.step == 0) trace_.step = median_gap(times);
        trace_.period = times.back() + trace_.step;
        if (has_assumed_unit_ && trace_.step > one_day)
            source_.warn(fmt::format(
                R"(its times are taken for seconds, which puts its rows {:.3g} days apart; set "time_unit" if they are not)",
                trace_.step / one_day));
        if (trace_.step > 0 && trace_.step < 0.01)
            source_.warn(fmt::format(
                R"(its rows are only {} apart, which makes long runs slow; set "time_unit" or "step" if that is wrong)",
                format_quantity(trace_.step, Unit::seconds)));
        interpret_values();
        return std::move(trace_);
    }

private:
    std::vector<Seconds> row_times() {
        const Value& given = source_["step"];
        if (columns_.time && !given.present()) {
            Times times = read_times(table_, *columns_.time, TimesOf::samples, source_);
            trace_.source_of_times = table_.name_of(*columns_.time) + ": " + times.form;
            has_assumed_unit_ = times.has_assumed_unit;
            return std::move(times.seconds);
        }
        trace_.step = given.present() ? given.number() : step_in_name(table_.file()).value_or(0);
        if (trace_.step == 0) {
            throw InputError(
                {table_.file()},
                fmt::format(R"(it has no times; set "step" to the time between rows{})",
                            table_.columns() > 1 ? R"(, or "time_column" to the column that has them)" : ""));
        }
        trace_.source_of_times = given.present() ? "rows, one step apart" : "rows, one step apart, by the file's name";
        if (!given.present()) {
            source_.inputs.depend_on(fmt::format("step {}", trace_.step));
            source_.warn(fmt::format(R"(it has no times, and by its name the rows are {} apart; set "step" to be sure)",
                                     format_quantity(trace_.step, Unit::seconds)));
        }
        if (columns_.time)
            source_.warn(
                fmt::format(R"(the times in {} are not read, because "step" is set)", table_.name_of(*columns_.time)));
        std::vector<Seconds> times(table_.rows());
        for (std::size_t row = 0; row < times.size(); ++row) times[row] = static_cast<double>(row) * trace_.step;
        return times;
    }

    /// Those that have a value, and of those with one time the last.
    [[nodiscard]] std::vector<std::size_t> rows_in_order(const std::vector<Seconds>& times) const {
        std::vector<std::size_t> rows(times.size());
        std::iota(rows.begin(), rows.end(), 0);
        const auto is_empty = [this](std::size_t row) { return table_.cell(row, columns_.value).empty(); };
        if (const auto empty = std::ranges::find_if(rows, is_empty); empty != rows.end()) {
            const std::size_t first = *empty;
            const std::size_t count = std::erase_if(rows, is_empty);
            if (rows.empty()) table_.reject(first, columns_.value, "is empty");
            source_.inputs.warn(table_.place(first),
                                fmt::format("{} is empty in {}, where the value before holds",
                                            table_.name_of(columns_.value), counted(count, "row")));
        }
        drop_zero_rows(rows);
        const auto time_of = [&times](std::size_t row) { return times[row]; };
        const auto unsorted = std::ranges::is_sorted_until(rows, {}, time_of);
        const std::optional<SourceLocation> goes_back =
            unsorted == rows.end() ? std::nullopt : std::optional(table_.place(*unsorted));
        if (goes_back) std::ranges::stable_sort(rows, {}, time_of);
        drop_repeats(rows, times);
        if (goes_back)
            source_.inputs.warn(
                *goes_back,
                R"(the times go back here, so the rows are sorted by time; if summer time ended, set "time_zone")");
        return rows;
    }

    /// Shares of the CPU add up to 100%. A monitor writes zeros for them all when its counters did not move.
    void drop_zero_rows(std::vector<std::size_t>& rows) const {
        const auto is_zero = [this](std::size_t row) {
            return !columns_.all_shares.empty() && std::ranges::all_of(columns_.all_shares, [&](std::size_t column) {
                return looks_numeric(table_.cell(row, column)) && table_.number(row, column) == 0;
            });
        };
        const auto zero = std::ranges::find_if(rows, is_zero);
        if (zero == rows.end()) return;
        const SourceLocation first = table_.place(*zero);
        const std::size_t count = std::erase_if(rows, is_zero);
        if (rows.empty()) throw InputError(first, "every share of the CPU is 0 in every row, so nothing was measured");
        source_.inputs.warn(first, fmt::format("every share of the CPU is 0 in {}, the idle one too; such a sample is "
                                               "missing, and the value before holds",
                                               counted(count, "row")));
    }

    /// As CloudWatch has it: in a column of its own, or in its console's CSV by the metric alone.
    [[nodiscard]] bool has_unit_of_percent() const {
        if (table_.titles().find("StatusCode") != std::string::npos &&
            table_.heading(columns_.value).find("CPUUtilization") != std::string_view::npos)
            return true;
        for (std::size_t column = 0; column < table_.columns(); ++column) {
            if (!table_.header().empty() && heading_key(table_.heading(column)) != "unit") continue;
            std::size_t row = 0;
            while (row < table_.rows() && full_scale_of(table_.cell(row, column)) == 100) ++row;
            if (row == table_.rows() && !looks_numeric(table_.cell(0, column))) return true;
        }
        return false;
    }

    void drop_repeats(std::vector<std::size_t>& rows, const std::vector<Seconds>& times) const {
        std::size_t kept = 1;
        std::size_t conflicts = 0;
        std::size_t first = 0;
        for (std::size_t i = 1; i < rows.size(); ++i) {
            const bool repeats = times[rows[i]] == times[rows[kept - 1]];
            if (repeats && value_at(rows[i]) != value_at(rows[kept - 1]) && conflicts++ == 0) first = rows[i];
            rows[repeats ? kept - 1 : kept++] = rows[i];
        }
        // A few come of a clock that was set back.
        if (10 * conflicts > rows.size()) {
            throw InputError(
                table_.place(first),
                R"(this time comes twice with different values, as do many; if the rows are of several machines, set "machine_column" and "machine"; if the times are too coarse, set "step"; if summer time ended, set "time_zone")");
        }
        if (conflicts > 0)
            source_.inputs.warn(
                table_.place(first),
                fmt::format("this time comes twice with different values, and the later row counts ({} in all)",
                            conflicts));
        rows.resize(kept);
    }

    [[nodiscard]] double value_at(std::size_t row) const {
        constexpr double largest = 1e100;
        const std::string_view cell = table_.cell(row, columns_.value);
        if (!cell.empty() && !is_digit(cell.front()) && begins_with_missing_number(cell))
            table_.reject(row, columns_.value, "is not a number; for a gap, leave the cell empty");
        double value = table_.number(row, columns_.value);
        for (const std::size_t column : columns_.added) value += table_.number(row, column);
        if (std::abs(value) > largest) table_.reject(row, columns_.value, "is too large for a load");
        return value;
    }

    /// A spreadsheet's column of percentages has the sign on every cell, and a bare 0.5 among them may be 50%.
    [[nodiscard]] bool has_percent_signs() const {
        std::optional<std::size_t> bare;
        bool any_sign = false;
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            const std::string_view cell = table_.cell(row, columns_.value);
            any_sign = any_sign || cell.ends_with('%');
            if (!bare && !cell.empty() && !cell.ends_with('%') && value_at(row) > 0 && value_at(row) <= 1) bare = row;
        }
        if (any_sign && bare && !source_["scale"].present())
            table_.reject(*bare, columns_.value,
                          R"(has no percent sign, though others have; add it, or set "scale" to percent)");
        return any_sign;
    }

    void interpret_values() {
        const double largest = std::ranges::max(trace_.samples, {}, &Step::value).value;
        trace_.meaning = find_meaning(table_, columns_, largest, source_);
        trace_.full_scale = full_scale_of(table_.metric(columns_.value));
        if (!trace_.full_scale && (has_percent_signs() || has_unit_of_percent())) trace_.full_scale = 100;
        // Metricbeat calls its fractions pct.
        if (table_.heading(columns_.value).ends_with(".pct")) trace_.full_scale.reset();
        trace_.source_of_values = table_.name_of(columns_.value);
        for (const std::size_t column : columns_.added) trace_.source_of_values += " + " + table_.name_of(column);
        if (!columns_.is_idle_share) return;
        const bool are_fractions =
            source_["scale"].present() ? source_["scale"].text() == "fraction" : !trace_.full_scale && largest <= 1;
        const double whole = are_fractions ? 1 : 100;
        trace_.full_scale = whole;
        if (trace_.meaning == Meaning::availability) return;
        for (Step& sample : trace_.samples) sample.value = whole - sample.value;
        trace_.source_of_values = "all but " + trace_.source_of_values;
    }

    const Table& table_;
    const TraceSource& source_;
    LoadColumns columns_;
    LoadTrace trace_;
    bool has_assumed_unit_ = false;
};

}  // namespace

std::vector<LoadTrace> traces_of_table(std::string text, const std::string& file, const TraceSource& source) {
    Table table = trace_table(std::move(text), file, source);
    if (!source["column"].present() && holds_failures(table)) throw NotLoadButFailures(file);
    std::vector<LoadTrace> traces;
    const std::vector<MachineTable> machines = chosen_machines(std::move(table), source);
    for (const MachineTable& machine : machines) {
        const std::optional<std::size_t> time = find_time_column(machine.table, source);
        if (time && machine.table.cell(0, *time) != machines.front().table.cell(0, *time))
            source.warn("its machines' rows begin at different times, but each one's first is put at time 0");
        traces.push_back(TableTrace(machine.table, source).read());
        traces.back().machine = machine.name;
    }
    return traces;
}

}  // namespace loadstone
