#include "sim/platform/traces/local_times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/base/text.hpp"
#include "sim/tables/time_zones.hpp"

namespace loadstone {
namespace {

constexpr Seconds one_hour = 3600;

using Abbreviations = std::map<std::string, Seconds>;

Abbreviations first_uses(const LocalTimes& local) {
    Abbreviations times;
    for (const auto& [row, zone] : local.zones) {
        if (!zone.name.empty() && zone.name.find('/') == std::string::npos)
            times.emplace(zone.name, local.seconds[row]);
    }
    return times;
}

/// Of an abbreviation among others from all over the world.
Seconds lone_offset(const std::string& name, Seconds time, const Table& table, const TraceSource& source) {
    if (name == "GMT") return 0;
    if (source["time_zone"].present()) {
        if (const auto offset = offset_called(name, source["time_zone"].text(), time)) return *offset;
    }
    std::map<Seconds, std::string> meanings;
    for (const std::string& zone : zone_names()) {
        if (const auto offset = offset_called(name, zone, time)) meanings[*offset] = zone;
    }
    if (meanings.size() == 1) return meanings.begin()->first;
    // North America's are those of RFC 5322.
    for (const std::string zone : {"America/Chicago", "America/Los_Angeles", "Asia/Kolkata"}) {
        if (const auto offset = offset_called(name, zone, time)) {
            source.warn(fmt::format(R"(several zones are called {}, which is taken for {}; set "time_zone" to be sure)",
                                    name, zone));
            return *offset;
        }
    }
    throw InputError({table.file()},
                     fmt::format(R"({} is not the name of one zone at these dates; set "time_zone")", name));
}

/// From the time at which each is first used, to its offset.
Abbreviations offsets_of(Abbreviations used, const LocalTimes& local, const Table& table, const TraceSource& source) {
    const bool are_alone = std::ranges::all_of(
        local.zones, [&](const LocalTimes::ZoneChange& change) { return used.contains(change.zone.name); });
    if (used.empty()) return used;
    // Only a change of zone matters.
    if (are_alone && used.size() == 1) return {{used.begin()->first, 0}};
    // So IST beside GMT is Ireland's summer.
    const auto has_all = [&](const std::string& zone) {
        return std::ranges::all_of(
            used, [&](const auto& each) { return offset_called(each.first, zone, each.second).has_value(); });
    };
    const auto zone =
        are_alone && !source["time_zone"].present() ? std::ranges::find_if(zone_names(), has_all) : zone_names().end();
    for (auto& [name, time] : used)
        time = zone != zone_names().end() ? *offset_called(name, *zone, time) : lone_offset(name, time, table, source);
    return used;
}

/// Where the zone's clocks show a time twice, the order of the rows tells which is meant.
Seconds offset_of_row(const std::vector<Seconds>& offsets, Seconds local, std::optional<Seconds> before, TimesOf rows) {
    const Seconds early = local - offsets.front();
    const bool has_passed = before && (early < *before || (early == *before && rows == TimesOf::samples));
    return has_passed ? offsets.back() : offsets.front();
}

Seconds hour_of_day(Seconds local) { return std::fmod(local, one_day) / one_hour; }

/// Without a zone, the change to or from summer time shows as one step at night that is an hour off.
void mend_clock_changes(std::vector<Seconds>& times, const Table& table, const TraceSource& source) {
    const Seconds step = median_gap(times);
    const Seconds jitter = std::max(2.0, step / 20);
    Seconds shift = 0;
    for (std::size_t row = 1; row < times.size() && step > 0 && step < one_hour + jitter; ++row) {
        const Seconds before = times[row - 1] - shift;
        const Seconds extra = times[row] - before - step;
        const Seconds hour = hour_of_day(before);
        if (table.is_report() && std::abs(extra + one_hour) <= jitter && (hour >= 23 || hour < 4)) {
            shift += one_hour;
            source.inputs.warn(table.place(row), R"(the clock goes back an hour here, which is taken for the end of )"
                                                 R"(summer time; set "time_zone" to be sure)");
        } else if (step <= one_hour / 2 && std::abs(extra - one_hour) <= jitter && hour < 3) {
            source.inputs.warn(table.place(row), R"(an hour is missing before this row, and the value before it )"
                                                 R"(holds; if summer time began, set "time_zone")");
        }
        times[row] += shift;
    }
}

}  // namespace

std::vector<Seconds> steady_times(LocalTimes local, TimesOf rows, const Table& table, std::size_t column,
                                  const TraceSource& source) {
    const Abbreviations offsets = offsets_of(first_uses(local), local, table, source);
    const std::string given = source["time_zone"].present() ? source["time_zone"].text() : "";
    std::vector<Seconds>& times = local.seconds;
    const bool is_newest_first = times.front() > times.back() + one_hour && runs_backwards(times);

    std::optional<Seconds> before;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const std::size_t row = is_newest_first ? times.size() - 1 - i : i;
        const WrittenZone& zone =
            (std::ranges::upper_bound(local.zones, row, {}, &LocalTimes::ZoneChange::first_row) - 1)->zone;
        if (zone.offset || offsets.contains(zone.name)) {
            times[row] -= zone.offset ? *zone.offset : offsets.at(zone.name);
        } else if (const std::string& name = zone.name.empty() ? given : zone.name; !name.empty()) {
            const std::vector<Seconds> possible = offsets_at(name, times[row]);
            if (possible.empty()) table.reject(row, column, fmt::format("is a time that the clocks of {} skip", name));
            times[row] -= offset_of_row(possible, times[row], before, rows);
        }
        before = times[row];
    }
    // sadf puts one abbreviation on all its local times, whatever the season.
    const WrittenZone& first = local.zones.front().zone;
    const bool is_unzoned = first.name.empty() ? !first.offset && given.empty() : offsets.contains(first.name);
    if (rows == TimesOf::samples && local.zones.size() == 1 && is_unzoned) mend_clock_changes(times, table, source);
    return std::move(times);
}

}  // namespace loadstone
