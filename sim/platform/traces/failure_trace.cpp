#include "sim/platform/traces/failure_trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/platform/traces/headings.hpp"
#include "sim/platform/traces/machines.hpp"
#include "sim/platform/traces/times.hpp"
#include "sim/tables/cells.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {
namespace {

/// Faults may overlap, and a machine is up once all have ended.
enum class Change { up, down, fault_ends, fault_begins };

std::optional<Change> change_named(std::string_view cell) {
    // In the order of Change.
    static const std::array<std::vector<std::string_view>, 4> words{
        split_words("up on online add added join joined available alive recover recovered recovery repair repaired "
                    "restore restored resume"),
        split_words(
            "down off offline remove removed leave left unavailable dead fail failed failure crash crashed preempted"),
        split_words("faultend failureend outageend"), split_words("faultstart failurestart outagestart")};
    const std::string key = heading_key(cell);
    for (std::size_t change = 0; change < words.size(); ++change) {
        if (std::ranges::count(words[change], key) > 0) return static_cast<Change>(change);
    }
    return std::nullopt;
}

std::optional<bool> as_flag(std::string_view cell) {
    const std::string word = lower_case(cell);
    if (word == "1" || word == "true" || word == "yes") return true;
    if (word == "0" || word == "false" || word == "no") return false;
    return std::nullopt;
}

std::vector<std::size_t> columns_of_changes(const Table& table) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < table.columns(); ++column) {
        if (table.begins_with_any(column, [](std::string_view cell) { return change_named(cell).has_value(); }))
            columns.push_back(column);
    }
    return columns;
}

std::optional<std::size_t> column_of_changes(const Table& table) {
    std::vector<std::size_t> columns = columns_of_changes(table);
    if (columns.empty()) return std::nullopt;
    const auto is_unheaded = [&](std::size_t column) {
        return std::ranges::count(split_words("state status event eventtype"), heading_key(table.heading(column))) == 0;
    };
    if (columns.size() > 1) std::erase_if(columns, is_unheaded);
    if (columns.size() != 1)
        throw InputError(
            {table.file()},
            R"(several columns have words such as up and down; set "column" to the one with the new state)");
    return columns.front();
}

class FailureTable {
public:
    FailureTable(const Table& table, const TraceSource& source) : table_(table), source_(source) {
        const std::size_t unknown = table.columns();
        time_ = find_time_column(table, source).value_or(unknown);
        state_ =
            source["column"].present() ? table.column(source["column"]) : column_of_changes(table).value_or(unknown);
        machine_ = find_machine_column(table, source).value_or(unknown);
        if (machine_ == state_) machine_ = unknown;
        std::vector<std::size_t*> open{&time_, &machine_, &state_};
        std::erase_if(open, [unknown](const std::size_t* column) { return *column != unknown; });
        std::vector<std::size_t> rest;
        for (std::size_t column = 0; column < table.columns(); ++column) {
            const bool is_index = !table.header().empty() && table.heading(column).empty();
            if (column != state_ && column != time_ && column != machine_ && !is_index) rest.push_back(column);
        }
        if (!open.empty() && rest.size() != open.size())
            throw InputError(
                {table.file()},
                R"(a row has a time, a host, and up or down; set "time_column", "machine_column" and "column" to their columns)");
        for (std::size_t i = 0; i < open.size(); ++i) *open[i] = rest[i];
    }

    [[nodiscard]] FailureTrace read() const {
        const Times times = read_times(table_, time_, TimesOf::events, source_);
        std::vector<std::size_t> used = times.columns;
        used.insert(used.end(), {time_, machine_, state_});
        if (const std::string unread = table_.unread_columns(used); !unread.empty())
            source_.warn(unread + "; a row has only a time, a host, and its state from then on");
        if (const auto early = std::ranges::min_element(times.seconds); *early < 0)
            table_.reject(static_cast<std::size_t>(early - times.seconds.begin()), time_, "is negative");
        FailureTrace trace{
            {}, table_.rows(), std::ranges::max(times.seconds), table_.name_of(time_) + ": " + times.form};
        if (times.has_assumed_unit) warn_of_unit(times.seconds);
        if (as_flag(table_.cell(0, state_)) && is_headed_up() == is_headed_down())
            source_.warn(fmt::format("in {}, 1 is taken for up and 0 for down", table_.name_of(state_)));
        std::vector<MachineRows> machines = rows_by_machine(table_, machine_);
        if (!times.columns.empty()) warn_of_order(machines, times.seconds);
        for (MachineRows& machine : machines) {
            std::ranges::stable_sort(machine.rows, {}, [&times](std::size_t row) { return times.seconds[row]; });
            trace.machines.push_back({machine.name, states_of(machine.rows, times.seconds)});
        }
        return trace;
    }

private:
    [[nodiscard]] bool is_headed_up() const { return has_word(table_.heading(state_), "up available online alive on"); }
    [[nodiscard]] bool is_headed_down() const {
        return has_part(table_.heading(state_), "down fail fault dead offline unavail");
    }

    [[nodiscard]] Change change_at(std::size_t row) const {
        const std::string_view cell = table_.cell(row, state_);
        if (const std::optional<Change> change = change_named(cell)) return *change;
        const std::optional<bool> flag = as_flag(cell);
        if (!flag)
            table_.reject(row, state_, "is neither up nor down; a row has a time, a host, and its state from then on");
        return *flag == (is_headed_down() && !is_headed_up()) ? Change::down : Change::up;
    }

    [[nodiscard]] std::vector<Step> states_of(const std::vector<std::size_t>& rows,
                                              const std::vector<Seconds>& times) const {
        const auto comes_up = [&](std::size_t i) {
            return i < rows.size() && (change_at(rows[i]) == Change::up || change_at(rows[i]) == Change::fault_ends);
        };
        // A machine that first comes up was down before, unless the rows only report its state now and then.
        int faults = comes_up(0) && !comes_up(1) ? 1 : 0;
        std::vector<Step> states{{0, faults == 0 ? 1.0 : 0.0}};
        for (const std::size_t row : rows) {
            const std::array<int, 4> after{0, 1, std::max(faults - 1, 0), faults + 1};
            faults = after[static_cast<std::size_t>(change_at(row))];
            const double state = faults == 0 ? 1 : 0;
            if (states.back().time == times[row]) states.pop_back();
            if (states.empty() || states.back().value != state) states.push_back({times[row], state});
        }
        return states;
    }

    /// Sorting them could turn an outage into the time between two.
    void warn_of_order(const std::vector<MachineRows>& machines, const std::vector<Seconds>& dates) const {
        const bool is_newest_first = dates.size() > 2 && runs_backwards(dates);
        for (const MachineRows& machine : machines) {
            const auto turn = std::ranges::adjacent_find(machine.rows, [&](std::size_t a, std::size_t b) {
                return is_newest_first ? dates[a] < dates[b] : dates[a] > dates[b];
            });
            if (turn == machine.rows.end()) continue;
            return source_.inputs.warn(
                table_.place(turn[1]),
                fmt::format(
                    R"(the rows of {} are out of order here, and are read in order of time; if the clocks went back, set "time_zone", and if a year began, write the years)",
                    in_quotes(machine.name)));
        }
    }

    void warn_of_unit(const std::vector<Seconds>& times) const {
        const Seconds last = std::ranges::max(times);
        const std::string heading = heading_key(table_.heading(time_));
        const bool is_plain = heading.empty() || heading == "time" || heading == "t";
        const bool may_be_milliseconds =
            last > 30 * one_day && std::ranges::all_of(times, [](Seconds time) { return std::fmod(time, 1000) == 0; });
        if (is_plain && !may_be_milliseconds) return;
        source_.warn(fmt::format(
            R"(its times are taken for seconds, which puts the last at {}; set "time_unit" if they are not)",
            last > 2 * one_day ? fmt::format("{:.0f} days", last / one_day) : format_quantity(last, Unit::seconds)));
    }

    const Table& table_;
    const TraceSource& source_;
    std::size_t time_;
    std::size_t machine_;
    std::size_t state_;
};

}  // namespace

FailureTrace read_failure_trace(const TraceSource& source) {
    const Value& file = source["file"];
    const Table table(as_plain_text(source.inputs.read(file.path(), file.place())), file.path());
    return FailureTable(table, source).read();
}

bool holds_failures(const Table& table) {
    std::size_t numeric = 0;
    // A date and a time of day are one time.
    bool has_written_time = false;
    for (std::size_t column = 0; column < table.columns(); ++column) {
        const std::string_view cell = table.cell(0, column);
        if (is_written_time(cell) && std::exchange(has_written_time, true)) continue;
        numeric += is_figure(cell) && !heads_machines(table.heading(column)) ? 1U : 0U;
    }
    return numeric <= 1 && !columns_of_changes(table).empty();
}

}  // namespace loadstone
