#include "sim/platform/traces/monitors/report_clocks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <set>

#include "sim/base/text.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {
namespace {

constexpr Seconds half_a_day = one_day / 2;

/// A clock of 12 hours in a language that is not known: its words change at noon and midnight. The first row is put in
/// the morning, so this is true only if that may be wrong.
bool count_halves_of_day(std::vector<ReportClocks>& reports) {
    std::set<std::string> words;
    bool passes_twelve = false;
    for (const ReportClocks& report : reports) {
        Seconds before = 0;
        for (const auto& [clock, place] : report.rows) {
            if (clock.other_words.empty() || clock.time < 3600 || clock.time >= half_a_day + 3600) return false;
            words.insert(clock.other_words);
            passes_twelve = passes_twelve || (before >= half_a_day && clock.time < half_a_day);
            before = clock.time;
        }
    }
    if (words.size() != 2 && !passes_twelve) return false;
    const std::string morning = reports.front().rows.front().clock.other_words;
    for (ReportClocks& report : reports) {
        report.start.reset();
        for (auto& [clock, place] : report.rows)
            clock.time = std::fmod(clock.time, half_a_day) + (clock.other_words == morning ? 0 : half_a_day);
    }
    return true;
}

/// `2024年03月04日` and `4. 03. 2024` are read as if they had slashes.
std::optional<Seconds> banner_day(const std::string& date, const std::string& format) {
    if (is_written_time(date) || seconds_in_format(date, format)) return seconds_in_format(date, format);
    std::string digits = date;
    std::ranges::replace_if(digits, std::not_fn(is_digit), ' ');
    const std::vector<std::string_view> numbers = split_words(digits);
    return seconds_in_format(join({numbers.begin(), numbers.end()}, "/"), format);
}

/// The midnight of each report, in the format that puts them closest together; none if a date cannot be read.
std::vector<Seconds> days_of_reports(const std::vector<ReportClocks>& reports, const TraceSource& source) {
    const auto days_in = [&](const std::string& format) {
        std::vector<Seconds> days;
        for (const ReportClocks& report : reports) {
            const std::optional<Seconds> day = banner_day(report.date, format);
            if (!day) return std::vector<Seconds>();
            days.push_back(*day);
        }
        return days;
    };
    if (const Value& given = source["time_format"]; given.present() && !days_in(given.text()).empty())
        return days_in(given.text());
    const auto span = [](const std::vector<Seconds>& days) { return std::ranges::max(days) - std::ranges::min(days); };
    std::vector<Seconds> best;
    std::string best_format;
    bool is_in_doubt = false;
    for (const std::string& format : date_formats()) {
        std::vector<Seconds> days = days_in(format);
        if (days.empty()) continue;
        if (!best.empty()) is_in_doubt |= source["time_zone"].present() ? days != best : span(days) != span(best);
        if (!best.empty() && span(days) >= span(best)) continue;
        best = std::move(days);
        best_format = format;
    }
    if (is_in_doubt && !source["step"].present())
        source.warn(fmt::format(
            R"(day and month can be read in several orders, and are taken for dates as {}; set "time_format" to be sure)",
            best_format));
    return best;
}

std::string time_text(Seconds time, const std::string& zone) {
    const Seconds days = std::floor(time / one_day);
    const std::chrono::year_month_day day = std::chrono::sys_days(std::chrono::days(static_cast<int>(days)));
    const Seconds clock = time - days * one_day;
    const std::string fraction =
        clock == std::floor(clock) ? "" : fmt::format(".{:03.0f}", std::floor(std::fmod(clock, 1) * 1e3 + 1e-3));
    const auto whole = static_cast<int>(clock);
    return fmt::format("{}-{:02}-{:02} {:02}:{:02}:{:02}{}{}{}", static_cast<int>(day.year()),
                       static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()), whole / 3600,
                       whole / 60 % 60, whole % 60, fraction, zone.empty() ? "" : " ", zone);
}

std::string dated_text(Seconds midnight, const LocaleClock& clock) {
    return clock.is_since_1970 ? time_text(clock.time, "UTC") : time_text(midnight + clock.time, clock.zone);
}

void warn_of_averages_since_boot(const std::vector<ReportClocks>& reports, const TraceSource& source) {
    const auto has_no_interval = [](const ReportClocks& report) {
        return report.start && std::ranges::all_of(report.rows, [&](const ReportClocks::Row& row) {
                   return row.clock.time == report.start->time;
               });
    };
    if (std::ranges::all_of(reports, has_no_interval))
        source.warn(
            "its rows have the time of their headings, as do the averages since boot; to record the load, give "
            "the tool an interval, as in mpstat 60");
}

void tell_of_unknown_days(std::size_t reports, const std::string& file, const TraceSource& source) {
    constexpr std::string_view remedy = R"(print it with S_TIME_FORMAT=ISO, or set "time_format" to that of its date)";
    if (source["time_zone"].present())
        source["time_zone"].reject(fmt::format("the day of {} is not known; {}", file, remedy));
    if (reports > 1)
        source.warn(fmt::format("the days of its reports are not known, so each is taken to follow the one before; {}",
                                remedy));
}

}  // namespace

std::vector<std::string> dated_times(std::vector<ReportClocks> reports, const std::string& file,
                                     const TraceSource& source) {
    std::erase_if(reports, [](const ReportClocks& report) { return report.rows.empty(); });
    warn_of_averages_since_boot(reports, source);
    const std::vector<Seconds> days =
        count_halves_of_day(reports) ? std::vector<Seconds>() : days_of_reports(reports, source);
    const bool are_used = !source["step"].present() && !reports.front().rows.front().clock.is_since_1970;
    if (are_used && days.empty()) tell_of_unknown_days(reports.size(), file, source);

    std::vector<std::string> times;
    Seconds midnight = any_midnight;
    Seconds before = 0;
    for (std::size_t i = 0; i < reports.size(); ++i) {
        const Seconds first = reports[i].rows.front().clock.time;
        const bool begins_before_midnight = reports[i].start && reports[i].start->time > first + half_a_day;
        if (!days.empty()) midnight = days[i] + (begins_before_midnight ? one_day : 0);
        if (days.empty() && first < before) midnight += one_day;
        before = first;
        for (const auto& [clock, place] : reports[i].rows) {
            const Seconds back = before - clock.time;
            // An hour may be the end of summer time.
            if (are_used && back > 3600 && back <= half_a_day)
                throw InputError(place, R"(this time is before the row above, but not by a night; print the report )"
                                        R"(with sadf -d, which has dates, or set "step")");
            if (back > half_a_day) midnight += one_day;
            before = clock.time;
            times.push_back(dated_text(midnight, clock));
        }
    }
    return times;
}

}  // namespace loadstone
