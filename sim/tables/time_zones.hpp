#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/units.hpp"

// The system's database of time zones. An offset is the seconds ahead of UTC, and times count from 1970.

namespace loadstone {

/// Such as `Europe/Paris`.
const std::vector<std::string>& zone_names();
bool is_zone_name(std::string_view name);
/// Such as `CEST`, in capitals.
bool is_zone_abbreviation(std::string_view word);

/// The offsets that the zone's clocks have when they show this time: none if they skip it, and two, in the order in
/// which they hold, if they show it twice.
std::vector<Seconds> offsets_at(const std::string& zone, Seconds local);
/// What the abbreviation stands for in this zone, within half a year of the time.
std::optional<Seconds> offset_called(std::string_view abbreviation, const std::string& zone, Seconds time);

}  // namespace loadstone
