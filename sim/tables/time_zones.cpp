#include "sim/tables/time_zones.hpp"

#include <date/tz.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/base/problem.hpp"

namespace loadstone {
namespace {

const date::tzdb& zone_database() {
    try {
        return date::get_tzdb();
    } catch (const std::runtime_error&) {
        throw InputError({"/usr/share/zoneinfo"}, "the database of time zones cannot be read; install tzdata");
    }
}

std::chrono::seconds whole_seconds(Seconds time) {
    constexpr Seconds year_9999 = 2.5e11;
    return std::chrono::seconds(static_cast<std::int64_t>(std::floor(std::clamp(time, -year_9999, year_9999))));
}

Seconds offset_in(const date::sys_info& rule) { return static_cast<Seconds>(rule.offset.count()); }

/// The rule at that time first, and then those of the other seasons.
std::vector<date::sys_info> rules_around(const std::string& zone, Seconds time) {
    std::vector<date::sys_info> rules;
    for (const int days : {0, -91, 91, -182, 182})
        rules.push_back(date::locate_zone(zone)->get_info(date::sys_seconds(whole_seconds(time)) + date::days(days)));
    return rules;
}

}  // namespace

const std::vector<std::string>& zone_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> found{"UTC"};
        // Beside the regions' folders lie files that are no zones.
        for (const date::time_zone& zone : zone_database().zones) {
            if (zone.name().find('/') != std::string::npos) found.push_back(zone.name());
        }
        std::ranges::sort(found);
        return found;
    }();
    return names;
}

bool is_zone_name(std::string_view name) { return std::ranges::binary_search(zone_names(), name); }

bool is_zone_abbreviation(std::string_view word) {
    // This spares most files the reading of every zone.
    if (word.size() < 3 || word.size() > 4 || !(word.ends_with('T') || word == "MSK" || word.starts_with("WI")))
        return false;
    static const std::set<std::string, std::less<>> known = [] {
        constexpr Seconds in_2024 = 1.72e9;
        std::set<std::string, std::less<>> found;
        for (const std::string& zone : zone_names()) {
            for (const date::sys_info& rule : rules_around(zone, in_2024)) found.insert(rule.abbrev);
        }
        return found;
    }();
    return known.contains(word);
}

std::vector<Seconds> offsets_at(const std::string& zone, Seconds local) {
    const date::local_info found = date::locate_zone(zone)->get_info(date::local_seconds(whole_seconds(local)));
    if (found.result == date::local_info::nonexistent) return {};
    if (found.result == date::local_info::unique) return {offset_in(found.first)};
    return {offset_in(found.first), offset_in(found.second)};
}

std::optional<Seconds> offset_called(std::string_view abbreviation, const std::string& zone, Seconds time) {
    for (const date::sys_info& rule : rules_around(zone, time)) {
        if (rule.abbrev == abbreviation) return offset_in(rule);
    }
    return std::nullopt;
}

}  // namespace loadstone
