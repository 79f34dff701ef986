#include "sim/platform/traces/times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/platform/traces/headings.hpp"
#include "sim/tables/cells.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {
namespace {

void count_from_earliest(std::vector<Seconds>& times) {
    const Seconds earliest = std::ranges::min(times);
    for (Seconds& time : times) time -= earliest;
}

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

/// A column of dates or times of day, with the neighbour that holds the other half.
class WrittenTimes {
public:
    WrittenTimes(const Table& table, std::size_t column) : table_(table), dates_(column), clocks_(column) {
        const auto is_date_alone = [](std::string_view cell) {
            return is_written_time(cell) && !split_time(cell).clock;
        };
        for (std::size_t other = 0; other < table.columns(); ++other) {
            if (is_clock(table.cell(0, column)) && is_date_alone(table.cell(0, other)) && dates_ == column)
                dates_ = other;
            if (is_date_alone(table.cell(0, column)) && is_clock(table.cell(0, other)) && clocks_ == column)
                clocks_ = other;
        }
    }

    [[nodiscard]] Times in_given_format(const std::string& format) const {
        Times times{{}, "dates as " + format};
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            const std::string text = text_of(row);
            std::optional<Seconds> time = seconds_in_format(text, format);
            if (const WrittenTime parts = split_time(text); !time && parts.clock) {
                time = seconds_in_format(parts.date, format);
                if (time) *time += *parts.clock;
            }
            if (!time)
                table_.reject(row, dates_,
                              fmt::format(R"(is not written as "time_format" says, {})", in_quotes(format)));
            times.seconds.push_back(*time);
        }
        return times;
    }

    [[nodiscard]] Times in_any_format(const TraceSource& source) const {
        if (is_clock(text_of(0))) return times_of_day();
        Times best;
        bool is_in_doubt = false;
        std::size_t most_read = 0;
        for (const std::string& format : date_formats()) {
            std::vector<Seconds> times = read_while_in(format);
            most_read = std::max(most_read, times.size());
            if (times.size() < table_.rows()) continue;
            count_from_earliest(times);
            is_in_doubt = is_in_doubt || (!best.seconds.empty() && times != best.seconds);
            // Samples are hours apart rather than months.
            if (best.seconds.empty() || std::ranges::max(times) < std::ranges::max(best.seconds))
                best = {std::move(times), "dates as " + format};
        }
        if (best.seconds.empty())
            table_.reject(most_read, dates_,
                          R"(is not a date like the others, or not in a usual form; mend it, or set "time_format")");
        if (is_in_doubt)
            source.warn(fmt::format(
                R"(day and month can be read in several orders, and are taken for {}; set "time_format" to be sure)",
                best.form));
        return best;
    }

private:
    [[nodiscard]] std::string text_of(std::size_t row) const {
        std::string text(table_.cell(row, dates_));
        return dates_ == clocks_ ? text : text + " " + std::string(table_.cell(row, clocks_));
    }

    [[nodiscard]] std::vector<Seconds> read_while_in(const std::string& format) const {
        std::vector<Seconds> times;
        std::string date;
        std::optional<Seconds> midnight;
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            WrittenTime parts = split_time(text_of(row));
            if (parts.date != date) midnight = seconds_in_format(date = std::move(parts.date), format);
            if (!midnight) break;
            times.push_back(*midnight + parts.clock.value_or(0));
        }
        return times;
    }

    /// The midnight of each of several reports in one file, in the format that puts them closest together.
    [[nodiscard]] std::vector<Seconds> days_of_reports() const {
        std::vector<Seconds> best;
        for (const std::string& format : date_formats()) {
            std::vector<Seconds> days;
            for (const TableOutline::Date& date : table_.dates())
                days.push_back(seconds_in_format(date.text, format).value_or(-1));
            if (days.size() < 2 || std::ranges::min(days) < 0) continue;
            count_from_earliest(days);
            if (best.empty() || std::ranges::max(days) < std::ranges::max(best)) best = std::move(days);
        }
        return best;
    }

    [[nodiscard]] Times times_of_day() const {
        Times times{{}, "times of day"};
        const std::vector<Seconds> report_days = days_of_reports();
        std::size_t next_report = 0;
        Seconds midnight = 0;
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            bool begins_report = row == 0;
            for (; next_report < report_days.size() && table_.dates()[next_report].line < table_.place(row).line;
                 ++next_report) {
                midnight = report_days[next_report];
                begins_report = true;
            }
            const WrittenTime parts = split_time(table_.cell(row, clocks_));
            if (!parts.clock || !parts.date.empty()) table_.reject(row, clocks_, "is not a time of day");
            const Seconds back = begins_report ? 0 : times.seconds.back() - (midnight + *parts.clock);
            if (back > 0 && back <= one_day / 2)
                table_.reject(
                    row, clocks_,
                    R"(is before the row above, but not by a night; sort the rows, add dates, or set "step")");
            if (back > 0) midnight += one_day;
            times.seconds.push_back(midnight + *parts.clock);
        }
        return times;
    }

    const Table& table_;
    std::size_t dates_;
    std::size_t clocks_;
};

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
    return {{"time_column", either({whole(1, 1e6), text()}), no_default,
             "The column of times, by heading or number. By default the one with dates or times of day, or headed as "
             "times."},
            {"time_unit", choice({"ns", "us", "ms", "s", "min", "h", "d"}), no_default,
             "The unit of times that are numbers. By default that in the heading, else that in which they count from "
             "1970, else seconds."},
            {"time_format", text(), no_default,
             "How the dates are written, as for strptime: %d/%m/%Y. The usual forms need none."}};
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

Times read_times(const Table& table, std::size_t column, const TraceSource& source) {
    const std::string_view first = table.cell(0, column);
    const std::string format =
        source["time_format"].present() ? source["time_format"].text() : compact_format(first, table.heading(column));
    if (format.empty() && are_minutes_and_seconds(table, column, source)) return minutes_and_seconds(table, column);
    if (format.empty() && looks_numeric(first) && !is_written_time(first)) {
        Times times = numbered_times(table, column, source);
        constexpr Seconds latest = 1e18;
        const auto too_late =
            std::ranges::find_if(times.seconds, [](Seconds time) { return !(std::abs(time) < latest); });
        if (too_late != times.seconds.end())
            table.reject(static_cast<std::size_t>(too_late - times.seconds.begin()), column, "is too large for a time");
        return times;
    }
    const WrittenTimes written(table, column);
    Times times = format.empty() ? written.in_any_format(source) : written.in_given_format(format);
    count_from_earliest(times.seconds);
    // Counting from 1970 leaves a double no more than microseconds.
    for (Seconds& time : times.seconds) time = std::round(time * 1e6) / 1e6;
    return times;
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
