#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/units.hpp"

// Dates and times of day, as monitors and spreadsheets write them.

namespace loadstone {

inline constexpr Seconds one_day = 86400;

struct WrittenTime {
    std::string date;              ///< All but the time of day; it may be empty, or no date at all
    std::optional<Seconds> clock;  ///< Since midnight, in UTC if it names its zone
};

WrittenTime split_time(std::string_view text);
/// `14:27`, `2:27:00.5 PM` or `14:27:00+01:00`, with no date.
bool is_clock(std::string_view text);
/// A date, a time of day, or both.
bool is_written_time(std::string_view text);
/// `AM`, `PM`, or a zone.
bool may_follow_clock(std::string_view word);

/// The usual ways to write a date, for `strptime`.
const std::vector<std::string>& date_formats();
/// Since 1970, if the whole text has this format of `strptime`.
std::optional<Seconds> seconds_in_format(const std::string& text, const std::string& format);

}  // namespace loadstone
