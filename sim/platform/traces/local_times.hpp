#pragma once

#include <cstddef>
#include <vector>

#include "sim/platform/traces/times.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {

/// A column's times as the clocks showed them.
struct LocalTimes {
    struct ZoneChange {
        std::size_t first_row;
        WrittenZone zone;
    };

    void add(Seconds time, const WrittenZone& zone) {
        if (zones.empty() || zones.back().zone != zone) zones.push_back({seconds.size(), zone});
        seconds.push_back(time);
    }

    std::vector<Seconds> seconds;  ///< Since 1970
    std::vector<ZoneChange> zones;
};

/// The same times on a clock that is never changed, by the zones that they name or else by `time_zone`.
std::vector<Seconds> steady_times(LocalTimes local, TimesOf rows, const Table& table, std::size_t column,
                                  const TraceSource& source);

}  // namespace loadstone
