#include "sim/platform/traces/missing_years.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "sim/base/problem.hpp"
#include "sim/platform/traces/machines.hpp"
#include "sim/platform/traces/times.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {
namespace {

constexpr Seconds leap_year = 366 * one_day;
constexpr std::chrono::month_day leap_day = std::chrono::February / 29;

std::chrono::year_month_day day_of(Seconds time) {
    return std::chrono::sys_days(std::chrono::days(static_cast<int>(std::floor(time / one_day))));
}

std::chrono::month_day day_in_year(Seconds time) { return day_of(time).month() / day_of(time).day(); }

Seconds midnight_of(std::chrono::year_month_day day) {
    return static_cast<Seconds>(std::chrono::sys_days(day).time_since_epoch().count()) * one_day;
}

/// For each row, the years since the first row's; none if the rows are not in order. New Year is where the dates turn
/// round by months.
std::vector<int> years_in_order(const std::vector<Seconds>& times) {
    const int direction = times.size() > 2 && runs_backwards(times) ? -1 : 1;
    std::vector<int> years(times.size());
    for (std::size_t row = 1; row < times.size(); ++row) {
        const Seconds back = direction * (times[row - 1] - times[row]);
        // Local time goes back an hour in autumn.
        if (back > 3600 && back <= leap_year / 2) return {};
        years[row] = years[row - 1] + (back > leap_year / 2 ? direction : 0);
    }
    return years;
}

/// Likewise for rows in any order, which begin after a gap of half a year; none if there is no such gap.
std::vector<int> years_around_gap(const std::vector<Seconds>& times) {
    std::vector<Seconds> sorted = times;
    std::ranges::sort(sorted);
    const auto gap = std::ranges::adjacent_find(sorted, [](Seconds a, Seconds b) { return b - a > leap_year / 2; });
    if (gap == sorted.end()) return {};
    std::vector<int> years(times.size());
    for (std::size_t row = 0; row < times.size(); ++row)
        years[row] = (times[row] <= *gap ? 1 : 0) - (times.front() <= *gap ? 1 : 0);
    return years;
}

/// Whether each machine's rows are in order as they stand, and would not be in these years.
bool breaks_machines_order(const std::vector<int>& years, const std::vector<Seconds>& times, const Table& table,
                           const TraceSource& source) {
    const std::optional<std::size_t> column = find_machine_column(table, source);
    if (!column || years.empty()) return false;
    bool breaks = false;
    for (const MachineRows& machine : rows_by_machine(table, *column)) {
        if (!std::ranges::is_sorted(machine.rows, {}, [&times](std::size_t row) { return times[row]; })) return false;
        breaks = breaks || years[machine.rows.front()] != years[machine.rows.back()];
    }
    return breaks;
}

/// One that gives the trace its 29 February if it has one, and else none if it can.
int likely_first_year(const std::vector<Seconds>& times, const std::vector<int>& years) {
    const auto found = std::ranges::find(times, leap_day, day_in_year);
    if (found != times.end()) return 2024 - years[static_cast<std::size_t>(found - times.begin())];
    return 2025 - std::ranges::min(years);
}

void warn_of_doubts(const std::vector<Seconds>& times, bool is_in_order, const Table& table, std::size_t column,
                    const TraceSource& source) {
    std::vector<Seconds> sorted = times;
    std::ranges::sort(sorted);
    const auto cell_at = [&](Seconds time) {
        return in_quotes(table.cell(static_cast<std::size_t>(std::ranges::find(times, time) - times.begin()), column));
    };
    constexpr Seconds long_gap = 90 * one_day;
    const bool has_long_gap =
        std::ranges::adjacent_find(sorted, [](Seconds a, Seconds b) { return b - a > long_gap; }) != sorted.end();
    if (has_long_gap || (!is_in_order && (day_of(sorted.front()).year() != day_of(sorted.back()).year() ||
                                          sorted.back() - sorted.front() > long_gap)))
        source.warn(
            fmt::format("its dates have no year, and are taken to run for {:.3g} days from {} to {}; write "
                        "their years if they do not",
                        (sorted.back() - sorted.front()) / one_day, cell_at(sorted.front()), cell_at(sorted.back())));
    const auto passes_february = [](Seconds a, Seconds b) {
        const std::chrono::year year = day_of(b).year();
        const Seconds march = midnight_of(year / std::chrono::March / 1);
        return !year.is_leap() && a < march && b >= march;
    };
    if (!source["year"].present() && std::ranges::adjacent_find(sorted, passes_february) != sorted.end())
        source.warn(R"(its dates have no year, and February is taken to have 28 days; set "year" to be sure)");
}

}  // namespace

bool lacks_year(std::string_view format) {
    return has_conversion(format, "bBhm") && !has_conversion(format, "YyCDFcxs");
}

void add_years(std::vector<Seconds>& times, const Table& table, std::size_t column, const TraceSource& source) {
    const std::vector<int> in_order = years_in_order(times);
    std::vector<int> years = std::ranges::is_sorted(times) ? in_order : years_around_gap(times);
    if (breaks_machines_order(years, times, table, source)) years.assign(times.size(), 0);
    if (years.empty()) years = in_order;
    years.resize(times.size());

    const Value& given = source["year"];
    if (source["time_zone"].present() && !given.present())
        source["time_zone"].reject(fmt::format(R"(the dates of {} have no year; set "year" too)", table.file()));
    const int first_year = given.present() ? static_cast<int>(given.count()) : likely_first_year(times, years);
    for (std::size_t row = 0; row < times.size(); ++row) {
        const std::chrono::year_month_day day = std::chrono::year(first_year + years[row]) / day_in_year(times[row]);
        if (!day.ok())
            table.reject(row, column,
                         R"(falls in a year with no such day; write the years, or set "year" to the first row's)");
        times[row] += midnight_of(day) - midnight_of(day_of(times[row]));
    }
    warn_of_doubts(times, years == in_order, table, column, source);
}

}  // namespace loadstone
