#include "sim/platform/traces/load_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "sim/base/text.hpp"
#include "sim/platform/traces/machines.hpp"
#include "sim/platform/traces/times.hpp"
#include "sim/platform/traces/written_times.hpp"
#include "sim/tables/cells.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {
namespace {

using Columns = std::vector<std::size_t>;

std::optional<Meaning> given_meaning(const TraceSource& source) {
    for (const Meaning meaning : {Meaning::utilization, Meaning::availability, Meaning::load_average}) {
        if (source["values"].present() && source["values"].text() == name_of(meaning)) return meaning;
    }
    return std::nullopt;
}

/// The columns that could hold the load or the time.
Columns numeric_columns(const Table& table, const TraceSource& source) {
    const std::optional<std::size_t> machines = find_machine_column(table, source);
    Columns columns;
    for (std::size_t column = 0; column < table.columns(); ++column) {
        // A data frame's index has no heading.
        const std::string key = heading_key(table.heading(column));
        const bool is_index = !table.header().empty() && table.columns() > 1 &&
                              (key.empty() || key == "#" || key == "index" || key == "row" || key == "interval");
        if (column != machines && !is_index && !is_written_time(table.cell(0, column)) &&
            table.begins_with_any(column, looks_numeric) && !continues_clocks(table, column))
            columns.push_back(column);
    }
    return columns;
}

/// Whether a column that no heading names as times could be nothing else.
bool could_be_times(const Table& table, std::size_t column) {
    constexpr std::size_t sampled = 1000;
    if (meaning_of(table.heading(column)) || is_of_other_things(table.heading(column))) return false;
    bool counts_rows = !table.header().empty();
    std::size_t rises = 0;
    const std::size_t rows = std::min(table.rows(), sampled);
    for (std::size_t row = 1; row < rows; ++row) {
        if (!looks_numeric(table.cell(row, column)) || table.cell(row, column).ends_with('%')) return false;
        const double rise = table.number(row, column, Unit::seconds) - table.number(row - 1, column, Unit::seconds);
        if (rise < 0) return false;
        rises += rise > 0 ? 1 : 0;
        counts_rows = counts_rows && rise == 1;
    }
    return !counts_rows && 2 * rises >= rows;
}

template <class Test>
void narrow(Columns& columns, const Table& table, Test test) {
    const auto fails = [&](std::size_t column) { return !test(table.heading(column)); };
    if (!std::ranges::all_of(columns, fails)) std::erase_if(columns, fails);
}

Columns likeliest(Columns columns, const Table& table, std::optional<Meaning> wanted) {
    const auto prefer = [&](auto test) { narrow(columns, table, test); };
    if (wanted) prefer([&](std::string_view heading) { return meaning_of(heading) == wanted; });
    prefer([](std::string_view heading) { return !is_of_other_things(heading) && !heads_times(heading); });
    prefer([](std::string_view heading) { return meaning_of(heading) || has_word(heading, "load"); });
    prefer([](std::string_view heading) { return meaning_of(heading) != Meaning::load_average; });
    if (std::ranges::any_of(columns, [&](std::size_t column) { return has_part(table.heading(column), "5"); }) &&
        columns.size() <= 4)
        prefer([](std::string_view heading) {
            return has_part(heading, "1") && !has_part(heading, "15") && meaning_of(heading) == Meaning::load_average;
        });
    prefer([](std::string_view heading) { return !has_word(heading, "min max minimum maximum peak sum samplecount"); });
    return columns;
}

Columns headed_with(std::string_view words, Columns columns, const Table& table) {
    std::erase_if(columns, [&](std::size_t column) { return !has_word(table.heading(column), words); });
    return columns;
}

/// Fills in the columns if they are a report's shares of the CPU: the idle ones if it has them, else the busy ones.
bool find_shares(const Table& table, const Columns& columns, LoadColumns& found) {
    const auto headed = [&](std::string_view words) { return headed_with(words, columns, table); };
    const Columns waits = headed("iowait wio wa wai");
    const Columns users = headed("user usr us");
    // vmstat abbreviates.
    const Columns idle = headed(headed("sy").empty() ? "idle idl" : "id");
    if (idle.size() == 1 && waits.size() + users.size() + headed("sys system sy").size() > 0) {
        found = {found.time, idle.front(), true, waits};
        if (!waits.empty() && !users.empty() && !headed("sys system sy").empty()) {
            found.all_shares = idle;
            std::ranges::copy(
                headed("user usr us nice sys system sy iowait wio wa wai steal st irq soft softirq guest gnice gu"),
                std::back_inserter(found.all_shares));
        }
        return true;
    }
    Columns busy = headed("user usr nice sys system irq softirq soft steal");
    std::erase_if(busy, [&](std::size_t column) {
        return has_word(table.heading(column), "guest") || is_of_other_things(table.heading(column));
    });
    if (users.size() != 1 || busy.size() < 2 || !idle.empty()) return false;
    const Columns totals = headed("total busy");
    std::erase(busy, users.front());
    found = totals.size() == 1 ? LoadColumns{found.time, totals.front()}
                               : LoadColumns{found.time, users.front(), false, busy};
    return true;
}

std::string name_of_values(const Table& table, std::size_t column) {
    return table.metric(column) == table.heading(column) ? table.name_of(column)
                                                         : "the metric " + in_quotes(table.metric(column));
}

/// Empty if nothing speaks against taking the heading at its word, or else the values for utilization.
std::string doubt_about(const Table& table, std::size_t column, double largest, const TraceSource& source) {
    const std::string_view heading = table.metric(column);
    const std::string name = name_of_values(table, column);
    const std::optional<Meaning> headed = meaning_of(heading);
    const bool is_percent = full_scale_of(heading) || table.cell(0, column).ends_with('%');
    const bool is_bare_load = has_word(heading, "load") && !is_percent && !source["scale"].present();
    if (headed == Meaning::load_average ? is_percent : is_bare_load && largest > 1.1 && largest < 10)
        return name + " may be a percentage or a load average";
    if (is_of_other_things(heading) && !headed)
        return name + R"( does not sound like the CPU's; if it is the right "column")";
    if (may_be_either(heading)) return name + " may be the share of the CPU in use, or the share that is free";
    const bool is_vague = !headed || (headed == Meaning::utilization && !has_part(heading, "util usage used busy"));
    if (is_vague && (speaks_of_free(table.titles()) || has_part(table.titles(), "loadav ldav")))
        return "its title suggests that the values may not be the share of the CPU in use";
    return "";
}

/// Such as `cpu01`, in a table with a column for each machine.
bool may_be_host_name(std::string_view heading) {
    return !heading.empty() && is_digit(heading.back()) && meaning_of(heading) != Meaning::load_average;
}

[[noreturn]] void ask_for_column(const Table& table, const Columns& columns, bool lacks_times) {
    if (columns.empty())
        throw InputError({table.file()},
                         R"(it has no column of load beside the times; set "column", and "step" if they are no times)");
    std::vector<std::string> names;
    for (const std::size_t column : columns)
        names.push_back(table.header().empty() ? std::to_string(column + 1) : in_quotes(table.heading(column)));
    const bool may_be_decimals =
        table.header().empty() && table.columns() == 2 && table.cell(0, 1).find('.') == std::string_view::npos;
    throw InputError(
        {table.file()},
        fmt::format(R"(set "column" to the one with the load, of {}{}{})", join_first(names, 12),
                    lacks_times ? R"(; and "step" to the time between rows, unless "time_column" has times)" : "",
                    may_be_decimals ? "; if its commas are decimal marks, put a heading above them" : ""));
}

}  // namespace

LoadColumns find_load_columns(const Table& table, const TraceSource& source) {
    LoadColumns found{find_time_column(table, source)};
    Columns columns = numeric_columns(table, source);
    const Value& named = source["column"];
    if (named.present()) {
        found.value = table.column(named);
        if (found.value == found.time)
            named.reject(fmt::format("{} of {} holds the times", table.name_of(found.value), table.file()));
    }
    const bool has_step = source["step"].present();
    if (!found.time && !has_step && columns.size() > 1 && (!named.present() || found.value != columns.front()) &&
        could_be_times(table, columns.front())) {
        found.time = columns.front();
        source.warn(fmt::format(R"({} is taken for the times; if it is not, set "time_column" or "step")",
                                table.name_of(*found.time)));
    }
    if (named.present()) {
        LoadColumns shares;
        if (find_shares(table, columns, shares) && shares.is_idle_share && shares.value == found.value &&
            !shares.added.empty())
            source.warn(R"(only that column is read; without "column", I/O wait counts as idle too)");
        if (std::ranges::count(shares.all_shares, found.value) > 0) found.all_shares = shares.all_shares;
        return found;
    }

    std::erase(columns, found.time);
    const std::optional<Meaning> wanted = given_meaning(source);
    if (wanted != Meaning::load_average && find_shares(table, columns, found)) return found;
    // Where no cell is a number, reading it tells why.
    if (columns.empty() && table.columns() == (found.time ? 2 : 1)) columns = {found.time == 0 ? 1U : 0U};
    const Columns best = likeliest(columns, table, wanted);
    if (best.size() != 1 || (columns.size() > 1 && (is_of_other_things(table.heading(best.front())) ||
                                                    may_be_host_name(table.heading(best.front())))))
        ask_for_column(table, columns, !found.time && !has_step);
    found.value = best.front();
    return found;
}

Meaning find_meaning(const Table& table, const LoadColumns& columns, double largest, const TraceSource& source) {
    const std::optional<Meaning> given = given_meaning(source);
    if (columns.is_idle_share) return given.value_or(Meaning::utilization);
    const std::string_view heading = table.metric(columns.value);
    const std::optional<Meaning> headed = meaning_of(heading);
    if (given && headed && given != headed)
        source.warn(fmt::format(R"({} sounds like {}, but is read as {}, as "values" says)",
                                name_of_values(table, columns.value), name_of(*headed), name_of(*given)));
    if (given) return *given;
    if (const std::string doubt = doubt_about(table, columns.value, largest, source); !doubt.empty())
        throw InputError({table.file()}, doubt + R"(; set "values" to utilization, availability or load-average)");
    if (headed && headed != Meaning::utilization) return *headed;
    if (headed && has_word(heading, "iowait steal irq softirq nice"))
        source.warn(name_of_values(table, columns.value) +
                    " sounds like one part of the CPU's time, but is taken for all that is in use");
    const std::string name = std::filesystem::path(table.file()).filename();
    if (!headed || has_unknown_words(heading) ||
        (speaks_of_free(name) && heading_key(heading).starts_with("cpu") && !has_part(heading, "util usage")))
        source.warn(
            R"(the values are taken for the share of the CPU in use; if they are the share that is free or a load average, set "values")");
    return Meaning::utilization;
}

}  // namespace loadstone
