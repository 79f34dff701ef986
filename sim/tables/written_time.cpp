#include "sim/tables/written_time.hpp"

#include <algorithm>
#include <ctime>

#include "sim/base/text.hpp"
#include "sim/tables/time_zones.hpp"

namespace loadstone {
namespace {

std::string in_capitals(std::string_view word) {
    std::string capitals(word);
    for (char& c : capitals) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return capitals;
}

/// Reads a time of day from the front of a text.
class ClockReader {
public:
    explicit ClockReader(std::string_view text) : rest_(text) {}

    std::optional<Seconds> read() {
        double hours = digits(1, 2);
        const double minutes = take(":") ? digits(2, 2) : -1;
        const double seconds = take(":") ? digits(2, 2) : 0;
        if (hours < 0 || hours > 24 || minutes < 0 || minutes > 59 || seconds < 0 || seconds > 60) return std::nullopt;
        const double fraction = read_fraction();
        const std::string half = lower_case(word());
        if (half == "am" || half == "pm") {
            if (hours > 12) return std::nullopt;
            hours = (hours == 12 ? 0 : hours) + (half == "pm" ? 12 : 0);
            rest_ = trim(rest_).substr(2);
        }
        read_zone();
        return hours * 3600 + minutes * 60 + seconds + fraction;
    }

    /// `CET`, `Europe/Paris`, `+0100`, `GMT+1`, `+0100 CET` or `+01:00[Europe/Paris]`.
    void read_zone() {
        read_zone_name();
        if (!read_offset()) return;
        const std::optional<Seconds> offset = zone_.offset;
        read_zone_name();
        zone_ = {offset};
        if ((rest().starts_with('[') && rest().ends_with(']')) || (rest().starts_with('(') && rest().ends_with(')')))
            rest_ = {};
    }

    bool read_offset() {
        ClockReader offset(rest());
        const bool is_behind = offset.take("-");
        const double hours = is_behind || offset.take("+") ? offset.digits(1, 2) : -1;
        offset.take(":");
        const double minutes = std::max(0.0, offset.digits(2, 2));
        // No zone has others, whereas the span 10:00-10:05 does.
        if (hours < 0 || hours > 14 || (minutes != 0 && minutes != 30 && minutes != 45)) return false;
        rest_ = offset.rest_;
        zone_.offset = (is_behind ? -1 : 1) * (hours * 3600 + minutes * 60);
        return true;
    }

    [[nodiscard]] const WrittenZone& zone() const { return zone_; }
    [[nodiscard]] std::string_view rest() const { return trim(rest_); }

private:
    void read_zone_name() {
        const std::string name = in_capitals(word());
        if (name.empty()) return;
        if (const std::string_view place = rest().substr(0, rest().find(' '));
            place.substr(name.size()).starts_with('/') && is_zone_name(place)) {
            zone_.name = place;
            rest_ = rest().substr(place.size());
            return;
        }
        if (name == "Z" || name == "UTC") {
            zone_.offset = 0;
        } else if (name == "BRT") {
            // Brasília's, which the database has dropped.
            zone_.offset = -3 * 3600;
        } else if (name == "GMT" || is_zone_abbreviation(name)) {
            zone_.name = name;
        } else {
            return;
        }
        rest_ = rest().substr(name.size());
    }

    bool take(std::string_view mark) {
        const bool found = rest_.starts_with(mark);
        if (found) rest_.remove_prefix(mark.size());
        return found;
    }

    /// -1 if there are too few.
    double digits(std::size_t fewest, std::size_t most) {
        double number = 0;
        std::size_t count = 0;
        for (; count < std::min(most, rest_.size()) && is_digit(rest_[count]); ++count)
            number = number * 10 + (rest_[count] - '0');
        if (count < fewest) return -1;
        rest_.remove_prefix(count);
        return number;
    }

    double read_fraction() {
        if (rest_.size() < 2 || (rest_[0] != '.' && rest_[0] != ',') || !is_digit(rest_[1])) return 0;
        rest_.remove_prefix(1);
        double number = 0;
        double scale = 1;
        for (; !rest_.empty() && is_digit(rest_[0]); rest_.remove_prefix(1)) {
            if (scale >= 1e12) continue;
            number = number * 10 + (rest_[0] - '0');
            scale *= 10;
        }
        return number / scale;
    }

    [[nodiscard]] std::string_view word() const {
        const std::string_view text = trim(rest_);
        return {text.begin(), std::ranges::find_if_not(text, is_letter)};
    }

    std::string_view rest_;
    WrittenZone zone_;
};

}  // namespace

WrittenTime split_time(std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) return {std::string(text), std::nullopt};
    std::size_t begin = colon;
    while (begin > 0 && is_digit(text[begin - 1])) --begin;
    ClockReader reader(text.substr(begin));
    const std::optional<Seconds> clock = reader.read();
    if (!clock) return {std::string(text), std::nullopt};
    std::string_view before = trim(text.substr(0, begin));
    if (before.size() > 1 && is_digit(before[before.size() - 2]) &&
        std::string_view("Tt_,").find(before.back()) != std::string_view::npos)
        before.remove_suffix(1);
    WrittenTime time{std::string(before), clock, reader.zone()};
    // date(1) puts the year last.
    if (!reader.rest().empty()) time.date += " " + std::string(reader.rest());
    return time;
}

bool is_clock(std::string_view text) {
    ClockReader reader(text);
    return reader.read() && reader.rest().empty();
}

bool is_written_time(std::string_view text) {
    if (is_clock(text)) return true;
    if (text.size() < 6 || text.size() > 60 || std::ranges::none_of(text, is_digit)) return false;
    const std::string date = split_time(text).date;
    return std::ranges::any_of(date_formats(),
                               [&](const std::string& format) { return seconds_in_format(date, format).has_value(); });
}

bool may_follow_clock(std::string_view word) {
    if (word.empty()) return false;
    // A short offset could as well be a number.
    if (!is_letter(word[0])) return is_zone_offset(word) && (word.size() >= 5 || (word.size() == 3 && word[1] == '0'));
    const std::string capitals = in_capitals(word);
    if (capitals == "AM" || capitals == "PM" || capitals == "UTC" || capitals == "GMT") return true;
    // A machine may be called west or cat.
    if (word != capitals && word.find('/') == std::string_view::npos) return false;
    ClockReader reader(word);
    reader.read_zone();
    return reader.rest().empty();
}

bool is_zone_offset(std::string_view word) {
    ClockReader reader(word);
    return word != "-0" && reader.read_offset() && reader.rest().empty();
}

const std::vector<std::string>& date_formats() {
    static const std::vector<std::string> formats{
        "%Y-%m-%d",      "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y",  "%d/%m/%Y", "%m/%d/%Y",    "%d-%m-%Y",    "%m-%d-%Y",
        "%d.%m.%y",      "%d/%m/%y", "%m/%d/%y", "%y/%m/%d",  "%y-%m-%d", "%d-%m-%y",    "%m-%d-%y",    "%d %b %Y",
        "%d-%b-%Y",      "%d-%b-%y", "%d %b %y", "%b %d, %Y", "%b %d %Y", "%a %b %d %Y", "%a %d %b %Y", "%a, %d %b %Y",
        "%a, %b %d, %Y", "%b %d",    "%a %b %d", "%d %b",     "%d-%b"};
    return formats;
}

bool has_conversion(std::string_view format, std::string_view letters) {
    return std::ranges::any_of(letters, [format](char letter) {
        return format.find(std::string{'%', letter}) != std::string_view::npos;
    });
}

std::optional<Seconds> seconds_in_format(const std::string& text, const std::string& format) {
    std::tm parts{.tm_mday = 1, .tm_year = 100};
    const char* const end = ::strptime(text.c_str(), format.c_str(), &parts);
    // %Y also takes a year of two digits.
    if (end != text.c_str() + text.size() || parts.tm_year < 0) return std::nullopt;
    const auto ahead = parts.tm_gmtoff;
    const int day = parts.tm_mday;
    const std::time_t seconds = ::timegm(&parts);
    // timegm makes the 31st of April the 1st of May.
    if (parts.tm_mday != day) return std::nullopt;
    return static_cast<Seconds>(seconds - ahead);
}

}  // namespace loadstone
