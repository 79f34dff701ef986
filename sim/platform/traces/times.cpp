#include "sim/platform/traces/times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/platform/traces/headings.hpp"
#include "sim/platform/traces/written_times.hpp"
#include "sim/tables/cells.hpp"
#include "sim/tables/time_zones.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {
namespace {

std::string unit_in_words(Seconds unit) {
    return unit == 1 ? "seconds" : "units of " + format_quantity(unit, Unit::seconds);
}

/// From 1990 to 2100.
bool is_since_1970(double time, Seconds unit) { return time * unit > 6.3e8 && time * unit < 4.1e9; }

/// Spreadsheets count the days since 1900.
bool are_serial_dates(const std::vector<double>& numbers, std::string_view heading) {
    const double gap = median_gap(numbers);
    return is_since_1970(numbers.front() - 25569, one_day) && gap > 0 &&
           (has_word(heading, "date datetime") ? gap <= 1 : gap < 0.05);
}

/// What the settings, the heading or the size of the numbers say.
std::optional<Seconds> unit_of_numbers(const std::vector<double>& numbers, std::string_view heading,
                                       const TraceSource& source) {
    if (source["time_unit"].present()) return parse_quantity("1" + source["time_unit"].text(), Unit::seconds);
    const std::optional<Seconds> stated = time_unit_of(heading);
    const bool may_be_epoch = stated && stated != 1.0 && is_since_1970(numbers.front(), 1);
    // Bitbrains heads its seconds so.
    if (may_be_epoch && heading_key(heading) == "timestamp[ms]") return 1;
    if (may_be_epoch)
        source.warn(
            R"(its times are read in the unit of their heading; if they are seconds since 1970, set "time_unit" to s)");
    if (stated) return stated;
    for (const Seconds unit : {1.0, 1e-3, 1e-6, 1e-9}) {
        if (is_since_1970(numbers.front(), unit)) return unit;
    }
    return std::nullopt;
}

Times numbered_times(const Table& table, std::size_t column, const TraceSource& source) {
    table.refuse_points_between_thousands(column);
    Times times{std::vector<Seconds>(table.rows())};
    for (std::size_t row = 0; row < table.rows(); ++row) times.seconds[row] = table.number(row, column, Unit::seconds);
    if (table.begins_with_any(column, [](std::string_view cell) { return !cell.empty() && is_letter(cell.back()); })) {
        times.form = "with their units";
        return times;
    }
    const std::optional<Seconds> known = unit_of_numbers(times.seconds, table.heading(column), source);
    const bool are_dates = !known && are_serial_dates(times.seconds, table.heading(column));
    if (are_dates)
        source.warn(R"(its times are taken for a spreadsheet's dates, in days; set "time_unit" if they are not)");
    const Seconds unit = known.value_or(are_dates ? one_day : 1);
    const bool is_epoch = is_since_1970(times.seconds.front(), unit);
    if (is_epoch || are_dates) count_from_earliest(times.seconds);
    // Dividing by 1000 is exact where multiplying by 0.001 is not.
    for (Seconds& time : times.seconds) time = unit < 1 ? time / std::round(1 / unit) : time * unit;
    for (Seconds& time : times.seconds) time = are_dates ? std::round(time) : time;
    times.form = unit_in_words(unit) + (is_epoch ? " since 1970" : "");
    times.has_assumed_unit = !known && !are_dates;
    return times;
}

bool are_minutes_and_seconds(const Table& table, std::size_t column, const TraceSource& source) {
    const std::string_view first = table.cell(0, column);
    if (std::ranges::count(first, ':') != 1 || !std::ranges::all_of(split(first, ':'), looks_numeric)) return false;
    if (has_part(table.heading(column), "mmss") || first.find_first_of(".,") != std::string_view::npos) return true;
    if (has_word(table.heading(column), "elapsed"))
        source.warn(
            R"(its times are taken for hours and minutes; for minutes and seconds, set "time_format" to %M:%S)");
    return false;
}

Times minutes_and_seconds(const Table& table, std::size_t column) {
    Times times{{}, "minutes and seconds"};
    Seconds hours = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        std::string text(table.cell(row, column));
        std::ranges::replace(text, ',', '.');
        const std::vector<std::string_view> parts = split(text, ':');
        const Seconds time = 60 * parse_number(parts.front()).value_or(NAN) + parse_number(parts.back()).value_or(NAN);
        if (parts.size() != 2 || !(time >= 0 && time < 1e12)) table.reject(row, column, "is not minutes and seconds");
        if (row > 0 && hours + time < times.seconds.back()) hours += 3600;
        times.seconds.push_back(hours + time);
    }
    return times;
}

/// The format of digits alone, as in 20140214142700, if the cell is such a date.
std::string compact_format(std::string_view cell, std::string_view heading) {
    const auto fits = [&](const char* format) { return seconds_in_format(std::string(cell), format).has_value(); };
    if (has_word(heading, "date day datetime") && cell.starts_with("20")) {
        if (cell.size() == 8 && fits("%Y%m%d")) return "%Y%m%d";
        if (cell.size() == 10 && fits("%Y%m%d%H")) return "%Y%m%d%H";
    }
    // A count of seconds has no leading zero, unless it is padded, and then begins at zero.
    if (cell.starts_with('0') && cell.find_first_not_of('0') <= 2) {
        if (cell.size() == 4 && fits("%H%M")) return "%H%M";
        if (cell.size() == 6 && fits("%H%M%S")) return "%H%M%S";
    }
    for (const char* format : {"%Y%m%d%H%M%S", "%Y%m%d%H%M", "%Y%m%dT%H%M%S", "%Y%m%dT%H%M%SZ"}) {
        const bool has_length = cell.size() == std::string_view(format).size() + 2;
        if (has_length && cell.starts_with("20") && fits(format)) return format;
    }
    return "";
}

}  // namespace

std::vector<Parameter> time_keys() {
    using namespace shape;
    return {
        {"time_column", either({whole(1, 1e6), text()}), no_default,
         "The column of times, by heading or number. By default the one with dates or times of day, or headed as "
         "times."},
        {"time_unit", choice({"ns", "us", "ms", "s", "min", "h", "d"}), no_default,
         "The unit of times that are numbers. By default that in the heading, else that in which they count from "
         "1970, else seconds."},
        {"time_format", text(), no_default,
         "How the dates are written, as for strptime: %d/%m/%Y. The usual forms need none."},
        {"time_zone", text(), no_default,
         "The zone of dates and times that name none, such as Europe/Paris. It tells when the clocks were changed."},
        {"year", whole(1970, 9000), no_default, "The year of the first row, for dates that have none."}};
}

std::optional<std::size_t> find_time_column(const Table& table, const TraceSource& source) {
    if (source["time_column"].present()) return table.column(source["time_column"]);
    std::optional<std::size_t> headed;
    for (std::size_t column = 0; column < table.columns(); ++column) {
        if (is_written_time(table.cell(0, column))) return column;
        if (!headed && heads_times(table.heading(column))) headed = column;
    }
    return headed;
}

Times read_times(const Table& table, std::size_t column, TimesOf rows, const TraceSource& source) {
    if (const Value& zone = source["time_zone"]; zone.present() && !is_zone_name(zone.text())) {
        const std::string near = nearest(zone.text(), zone_names());
        zone.reject(
            fmt::format("there is no zone {}; {}", in_quotes(zone.text()),
                        near.empty() ? "name one such as Europe/Paris" : "did you mean " + in_quotes(near) + "?"));
    }
    const std::string_view first = table.cell(0, column);
    const std::string format =
        source["time_format"].present() ? source["time_format"].text() : compact_format(first, table.heading(column));
    if (format.empty() && are_minutes_and_seconds(table, column, source)) return minutes_and_seconds(table, column);
    if (format.empty() && looks_numeric(first) && !is_written_time(first)) {
        if (source["time_zone"].present()) source.warn(R"(its times are numbers, so "time_zone" is not used)");
        Times times = numbered_times(table, column, source);
        constexpr Seconds latest = 1e18;
        const auto too_late =
            std::ranges::find_if(times.seconds, [](Seconds time) { return !(std::abs(time) < latest); });
        if (too_late != times.seconds.end())
            table.reject(static_cast<std::size_t>(too_late - times.seconds.begin()), column, "is too large for a time");
        return times;
    }
    return read_written_times(table, column, format, rows, source);
}

bool runs_backwards(const std::vector<Seconds>& times) {
    std::size_t rises = 0;
    std::size_t falls = 0;
    for (std::size_t row = 1; row < times.size(); ++row) {
        rises += times[row] > times[row - 1] ? 1U : 0U;
        falls += times[row] < times[row - 1] ? 1U : 0U;
    }
    return falls > rises;
}

void count_from_earliest(std::vector<Seconds>& times) {
    const Seconds earliest = std::ranges::min(times);
    for (Seconds& time : times) time -= earliest;
}

Seconds median_gap(const std::vector<Seconds>& times) {
    if (times.size() < 2) return 0;
    std::vector<Seconds> gaps(times.size() - 1);
    for (std::size_t i = 0; i < gaps.size(); ++i) gaps[i] = std::abs(times[i + 1] - times[i]);
    const auto middle = gaps.begin() + static_cast<std::ptrdiff_t>(gaps.size() / 2);
    std::ranges::nth_element(gaps, middle);
    return gaps.size() % 2 == 1 ? *middle : (*middle + *std::max_element(gaps.begin(), middle)) / 2;
}

}  // namespace loadstone
