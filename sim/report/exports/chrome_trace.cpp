#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/report/activities.hpp"
#include "sim/report/exports/exports.hpp"
#include "sim/settings/json.hpp"

namespace loadstone {
namespace {

/// Readers keep whole nanoseconds. Rounding both ends alike keeps neighbours from overlapping.
double nanoseconds(Seconds time) { return std::round(time * 1e9); }

std::string microseconds(double nanoseconds) { return fmt::format("{:.3f}", nanoseconds / 1e3); }

}  // namespace

std::string chrome_trace(const Record& record) {
    const Timeline& timeline = record.result.trace.value().timeline;
    const std::vector<std::string> names = lane_names(record);
    // The master comes first. Thread 0 has a meaning of its own.
    const auto thread_of = [&record](Lane lane) { return lane == record.result.workers.size() ? 1 : lane + 2; };

    std::string json = fmt::format(R"({{"displayTimeUnit":"ms","traceEvents":[)"
                                   "\n"
                                   R"({{"ph":"M","name":"process_name","pid":1,"tid":1,"args":{{"name":{}}}}})",
                                   json_text(fmt::format("run {}: {}", record.id.run, record.label)));
    for (Lane lane = 0; lane < names.size(); ++lane) {
        json += fmt::format(
            ",\n"
            R"({{"ph":"M","name":"thread_name","pid":1,"tid":{},"args":{{"name":{}}}}})",
            thread_of(lane), json_text(names[lane]));
    }
    for (const LaneActivity& step : activities_of(timeline)) {
        const Computation* const part = step.computation;
        const std::string details =
            part == nullptr ? ""
                            : fmt::format(R"(,"args":{{"chunk":{},"tasks":{},"first_task":{},"flops":{}}})",
                                          part->chunk, part->tasks, timeline.first_task_of(*part), part->flops);
        json += fmt::format(
            ",\n"
            R"({{"ph":"X","name":"{0}","cat":"{0}","pid":1,"tid":{1},"ts":{2},"dur":{3}{4}}})",
            name_of(step.activity), thread_of(step.lane), microseconds(nanoseconds(step.start)),
            microseconds(nanoseconds(step.end) - nanoseconds(step.start)), details);
    }
    for (std::size_t id = 0; id < timeline.transfers.size(); ++id) {
        const Transfer& transfer = timeline.transfers[id];
        const std::string event =
            fmt::format(R"("name":{},"cat":"message","id":{},"pid":1,"tid":{})",
                        json_text(names[transfer.from] + " → " + names[transfer.to]), id + 1, thread_of(transfer.from));
        json += fmt::format(
            ",\n"
            R"({{"ph":"b",{},"ts":{},"args":{{"bytes":{},"lost":{}}}}})",
            event, microseconds(nanoseconds(transfer.sent)), transfer.payload, transfer.lost);
        json += fmt::format(
            ",\n"
            R"({{"ph":"e",{},"ts":{}}})",
            event, microseconds(nanoseconds(std::min(transfer.end, timeline.length))));
    }
    return json + "\n]}\n";
}

}  // namespace loadstone
