#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/base/units.hpp"

namespace loadstone {

/// A time of day as `strftime` writes `%X` in any of glibc's locales: `01:02:03 PM`, `13.02.03`, `13時02分03秒`.
struct LocaleClock {
    Seconds time = 0;  ///< Since midnight; or since noon, if the other words say so
    /// Such as the locale's word for the afternoon. AM and PM are not among them, but counted in the time.
    std::string other_words{};
    std::string zone{};
    bool is_since_1970 = false;  ///< As `mpstat -U` has it
};

/// Takes the clock off the front of a line, if it begins with one. Its digits are ASCII.
std::optional<LocaleClock> take_clock(std::string_view& line);

/// With the digits of every script as 0 to 9, and no-break spaces as spaces.
std::string with_plain_digits_and_spaces(std::string_view text);

}  // namespace loadstone
