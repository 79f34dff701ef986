#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/units.hpp"

// Dates and times of day, as monitors and spreadsheets write them.

namespace loadstone {

inline constexpr Seconds one_day = 86400;
/// For times of day that have no date: 1 January 2024.
inline constexpr Seconds any_midnight = 1704067200;

/// The zone that is written after a time of day. Both are empty if there is none.
struct WrittenZone {
    std::optional<Seconds> offset{};  ///< Ahead of UTC
    std::string name{};               ///< `CEST` or `Europe/Paris`, if no offset is given

    bool operator==(const WrittenZone&) const = default;
};

struct WrittenTime {
    std::string date;              ///< All but the time of day; it may be empty, or no date at all
    std::optional<Seconds> clock;  ///< Since midnight, in its own zone
    WrittenZone zone{};
};

WrittenTime split_time(std::string_view text);
/// `14:27`, `2:27:00.5 PM` or `14:27:00+01:00`, with no date.
bool is_clock(std::string_view text);
/// A date, a time of day, or both.
bool is_written_time(std::string_view text);
/// `AM`, `PM`, or a zone.
bool may_follow_clock(std::string_view word);
/// `+0100`, `-05:00` or `+01`.
bool is_zone_offset(std::string_view word);

/// The usual ways to write a date, for `strptime`.
const std::vector<std::string>& date_formats();
/// Whether a format of `strptime` has any of these letters after a `%`.
bool has_conversion(std::string_view format, std::string_view letters);
/// Since 1970, if the whole text has this format of `strptime`. A date with no year is in 2000, a leap year.
std::optional<Seconds> seconds_in_format(const std::string& text, const std::string& format);

}  // namespace loadstone
