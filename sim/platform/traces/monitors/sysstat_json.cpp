// sysstat.hosts[].statistics[] has an object for each sample, with a member for each activity. See sysstat's
// json_stats.c and mpstat.c.

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/platform/traces/monitors/json_members.hpp"
#include "sim/platform/traces/monitors/monitors.hpp"
#include "sim/platform/traces/monitors/report_clocks.hpp"
#include "sim/platform/traces/monitors/sysstat_sections.hpp"
#include "sim/tables/table_builder.hpp"

namespace loadstone {
namespace {

/// A sample's figures for all CPUs together, or those of its run queue.
const Value* sysstat_figures(const Value& sample, bool of_cpu) {
    if (!of_cpu) return sample.find("queue");
    // The second is an older name.
    for (const std::string_view key : {"cpu-load", "cpu-load-all"}) {
        if (sample.find(key) == nullptr) continue;
        const std::vector<Value>& cpus = list_in(sample, key);
        const auto all =
            std::ranges::find_if(cpus, [](const Value& cpu) { return !names_one_cpu(cell_in(cpu, "cpu")); });
        if (all != cpus.end()) return &*all;
        if (cpus.size() > 1)
            sample[key].reject("it has single CPUs, and not all of them together; print the report without -P");
        if (!cpus.empty()) return &cpus.front();
    }
    return nullptr;
}

std::vector<const Value*> samples_with_figures(const Value& host, bool of_cpu) {
    std::vector<const Value*> samples;
    for (const Value& sample : list_in(host, "statistics")) {
        if (sysstat_figures(sample, of_cpu) != nullptr) samples.push_back(&sample);
    }
    return samples;
}

/// `sadf` has a date in each, unless it counts from 1970. `mpstat` has the locale's time of day.
std::vector<std::string> sysstat_times(const Value& host, const std::vector<const Value*>& samples,
                                       const TraceSource& source) {
    std::vector<std::string> times;
    ReportClocks report{with_plain_digits_and_spaces(cell_in(host, "date"))};
    for (const Value* sample : samples) {
        const Value& stamp = member_of(*sample, "timestamp");
        if (stamp.is(Value::Type::object)) {
            const std::string date = cell_in(stamp, "date");
            const bool is_utc = cell_in(stamp, "utc") == "1" || cell_in(stamp, "tz") == "UTC";
            const std::string time = cell_of(member_of(stamp, "time"));
            times.push_back(date.empty() ? time : join({date, time}, " ") + (is_utc ? " UTC" : ""));
            continue;
        }
        const std::string text = with_plain_digits_and_spaces(cell_of(stamp));
        std::string_view rest = text;
        std::optional<LocaleClock> clock = take_clock(rest);
        if (!clock) stamp.reject("this is not a time of day; print the report with S_TIME_FORMAT=ISO");
        clock->other_words += rest;
        report.rows.push_back({std::move(*clock), stamp.place()});
    }
    if (report.rows.empty()) return times;
    if (!times.empty()) host.reject("some of its timestamps have dates, and some have none");
    return dated_times({std::move(report)}, host.place().file, source);
}

std::optional<Table> sysstat_json_section(const Value& sysstat, bool of_cpu, std::string_view heading,
                                          const TraceSource& source) {
    std::optional<TableBuilder> table;
    std::vector<std::string> keys;
    for (const Value& host : list_in(sysstat, "hosts")) {
        const std::vector<const Value*> samples = samples_with_figures(host, of_cpu);
        if (!samples.empty() && !table) {
            keys = sysstat_figures(*samples.front(), of_cpu)->keys();
            std::erase_if(keys, [](std::string_view key) {
                return key == "cpu" || key == "core" || key == "socket" || key == "node";
            });
            std::vector<std::string> header{"hostname", "timestamp"};
            for (const std::string& key : keys) header.push_back((of_cpu ? "%" : "") + key);
            if (!has_heading(header, heading)) return std::nullopt;
            table.emplace(sysstat.place().file, TableOutline{.header = header, .is_report = true});
        }
        const std::vector<std::string> times = sysstat_times(host, samples, source);
        for (std::size_t i = 0; i < samples.size(); ++i) {
            std::vector<std::string> cells{cell_of(member_of(host, "nodename")), times[i]};
            for (const std::string& key : keys)
                cells.push_back(cell_of(member_of(*sysstat_figures(*samples[i], of_cpu), key)));
            table->add_row(cells, samples[i]->place());
        }
    }
    return table ? std::optional(table->finish()) : std::nullopt;
}

}  // namespace

std::optional<Table> sysstat_json_table(const Value& json, const TraceSource& source) {
    const Value* const sysstat = json.find("sysstat");
    if (sysstat == nullptr) return std::nullopt;
    return wanted_section(
        [&](std::string_view heading) {
            return sysstat_json_section(*sysstat, heading.starts_with('%'), heading, source);
        },
        json.place().file, source);
}

}  // namespace loadstone
