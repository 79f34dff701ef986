#include "sim/platform/traces/written_times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/platform/traces/headings.hpp"
#include "sim/platform/traces/local_times.hpp"
#include "sim/platform/traces/missing_years.hpp"

namespace loadstone {
namespace {

std::vector<Seconds> since_earliest(std::vector<Seconds> times) {
    count_from_earliest(times);
    return times;
}

bool heads_zones(std::string_view heading) { return has_word(heading, "tz zone timezone offset"); }

class WrittenTimes {
public:
    WrittenTimes(const Table& table, std::size_t column, TimesOf rows, const TraceSource& source)
        : table_(table), source_(source), rows_(rows), dates_(column), clocks_(column) {
        const auto is_date_alone = [](std::string_view cell) {
            return is_written_time(cell) && !split_time(cell).clock;
        };
        for (std::size_t other = 0; other < table.columns(); ++other) {
            if (is_clock(table.cell(0, column)) && is_date_alone(table.cell(0, other)) && dates_ == column)
                dates_ = other;
            if (is_date_alone(table.cell(0, column)) && is_clock(table.cell(0, other)) && clocks_ == column)
                clocks_ = other;
        }
        columns_ = {dates_};
        if (clocks_ != dates_) columns_.push_back(clocks_);
        for (std::size_t next = clocks_ + 1; continues_clocks(table, next); ++next) columns_.push_back(next);
        for (std::size_t other = 0; other < table.columns(); ++other) {
            const WrittenTime first = split_time(text_of(0));
            const bool lacks_zone = first.clock && !first.zone.offset && first.zone.name.empty();
            if (lacks_zone && heads_zones(table.heading(other)) && continues_clocks(table, other))
                columns_.push_back(other);
        }
    }

    [[nodiscard]] bool begins_in(const std::string& format) const { return time_in(format, 0).has_value(); }

    [[nodiscard]] Times in_given_format(const std::string& format) const {
        LocalTimes local;
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            const auto time = time_in(format, row);
            if (!time)
                table_.reject(row, dates_,
                              fmt::format(R"(is not written as "time_format" says, {})", in_quotes(format)));
            local.add(time->first, time->second);
        }
        if (has_conversion(format, "YyCDFcxsbBhmdej") || !has_conversion(format, "HIklTRrX"))
            return dated(std::move(local), format);
        return {undated(std::move(local), false), "dates as " + format, false, columns_};
    }

    [[nodiscard]] Times in_any_format() const {
        if (is_clock(text_of(0))) return times_of_day();
        LocalTimes best;
        std::string best_format;
        bool is_in_doubt = false;
        std::size_t most_read = 0;
        const auto span = [](const LocalTimes& local) {
            return std::ranges::max(local.seconds) - std::ranges::min(local.seconds);
        };
        for (const std::string& format : date_formats()) {
            LocalTimes local = read_while_in(format);
            most_read = std::max(most_read, local.seconds.size());
            if (local.seconds.size() < table_.rows()) continue;
            is_in_doubt = is_in_doubt || (!best_format.empty() && differ(local.seconds, best.seconds));
            // Samples are hours apart rather than months.
            if (best_format.empty() || span(local) < span(best) - 1e-3) {
                best = std::move(local);
                best_format = format;
            }
        }
        if (best_format.empty())
            table_.reject(most_read, dates_,
                          R"(is not a date like the others, or not in a usual form; mend it, or set "time_format")");
        if (is_in_doubt)
            source_.warn(fmt::format(
                R"(day and month can be read in several orders, and are taken for dates as {}; set "time_format" to be sure)",
                best_format));
        return dated(std::move(best), best_format);
    }

private:
    [[nodiscard]] std::string text_of(std::size_t row, std::size_t most_columns = 4) const {
        std::string text(table_.cell(row, dates_));
        for (std::size_t i = 1; i < std::min(columns_.size(), most_columns); ++i)
            text.append(" ").append(table_.cell(row, columns_[i]));
        return text;
    }

    /// The format may be of the date alone.
    [[nodiscard]] std::optional<std::pair<Seconds, WrittenZone>> time_in(const std::string& format,
                                                                         std::size_t row) const {
        const WrittenTime parts = split_time(text_of(row));
        if (const auto time = seconds_in_format(text_of(row, dates_ == clocks_ ? 1 : 2), format)) {
            // strptime passes over a zone's name, but takes its offset off.
            const bool is_utc = has_conversion(format, "zs") || (format.ends_with('Z') && !format.ends_with("%Z"));
            return std::pair(*time, is_utc ? WrittenZone{0} : parts.zone);
        }
        const auto midnight = parts.clock ? seconds_in_format(parts.date, format) : std::nullopt;
        if (!midnight) return std::nullopt;
        return std::pair(*midnight + *parts.clock, parts.zone);
    }

    [[nodiscard]] LocalTimes read_while_in(const std::string& format) const {
        LocalTimes local;
        std::string date;
        std::optional<Seconds> midnight;
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            WrittenTime parts = split_time(text_of(row));
            if (parts.date != date) midnight = seconds_in_format(date = std::move(parts.date), format);
            if (!midnight) break;
            local.add(*midnight + parts.clock.value_or(0), parts.zone);
        }
        return local;
    }

    /// Only a zone's rules ask on which day a trace begins.
    [[nodiscard]] bool differ(const std::vector<Seconds>& a, const std::vector<Seconds>& b) const {
        return source_["time_zone"].present() ? a != b : since_earliest(a) != since_earliest(b);
    }

    [[nodiscard]] Times dated(LocalTimes local, const std::string& format) const {
        if (lacks_year(format)) add_years(local.seconds, table_, dates_, source_);
        return {steady_times(std::move(local), rows_, table_, clocks_, source_), "dates as " + format, false, columns_};
    }

    [[nodiscard]] Times times_of_day() const {
        LocalTimes local;
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            const WrittenTime parts = split_time(text_of(row));
            if (!parts.clock || !parts.date.empty()) table_.reject(row, clocks_, "is not a time of day");
            local.add(any_midnight + *parts.clock, parts.zone);
        }
        return {undated(std::move(local), true), "times of day", false, columns_};
    }

    /// Begins a new day where the times go back by a night.
    [[nodiscard]] std::vector<Seconds> undated(LocalTimes local, bool must_be_sorted) const {
        if (source_["time_zone"].present())
            source_["time_zone"].reject(table_.file() + " has no dates, which a zone's rules go by");
        std::vector<Seconds> times = steady_times(std::move(local), rows_, table_, clocks_, source_);
        Seconds midnight = 0;
        for (std::size_t row = 1; row < times.size(); ++row) {
            const Seconds back = times[row - 1] - (midnight + times[row]);
            if (must_be_sorted && back > 0 && back <= one_day / 2)
                table_.reject(
                    row, clocks_,
                    R"(is before the row above, but not by a night; sort the rows, add dates, or set "step")");
            if (back > one_day / 2) midnight += one_day;
            times[row] += midnight;
        }
        return times;
    }

    const Table& table_;
    const TraceSource& source_;
    TimesOf rows_;
    std::size_t dates_;
    std::size_t clocks_;
    std::vector<std::size_t> columns_;  ///< In the order in which their cells make one text
};

}  // namespace

Times read_written_times(const Table& table, std::size_t column, const std::string& format, TimesOf rows,
                         const TraceSource& source) {
    const WrittenTimes written(table, column, rows, source);
    // A monitor's reader has written the times anew, and any format was for those in the file.
    const bool has_format = !format.empty() && (!table.is_report() || written.begins_in(format));
    Times times = has_format ? written.in_given_format(format) : written.in_any_format();
    count_from_earliest(times.seconds);
    // Counting from 1970 leaves a double no more than microseconds.
    for (Seconds& time : times.seconds) time = std::round(time * 1e6) / 1e6;
    return times;
}

bool continues_clocks(const Table& table, std::size_t column) {
    if (column >= table.columns()) return false;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (!may_follow_clock(table.cell(row, column))) return false;
    }
    if (heads_zones(table.heading(column))) return true;
    return column > 0 && (split_time(table.cell(0, column - 1)).clock || continues_clocks(table, column - 1));
}

}  // namespace loadstone
