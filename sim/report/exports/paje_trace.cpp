#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/report/activities.hpp"
#include "sim/report/charts/palette.hpp"
#include "sim/report/exports/exports.hpp"

namespace loadstone {
namespace {

/// A trace numbers its own kinds of event.
enum PajeEvent {
    define_container,
    define_state,
    define_link,
    define_value,
    create,
    destroy,
    push_state,
    pop_state,
    start_link,
    end_link
};

std::string paje_header() {
    // In the order of PajeEvent.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 10> events{{
        {"DefineContainerType", "Alias Type Name"},
        {"DefineStateType", "Alias Type Name"},
        {"DefineLinkType", "Alias Type StartContainerType EndContainerType Name"},
        {"DefineEntityValue", "Alias Type Name Color"},
        {"CreateContainer", "Time Alias Type Container Name"},
        {"DestroyContainer", "Time Type Name"},
        {"PushState", "Time Type Container Value"},
        {"PopState", "Time Type Container"},
        {"StartLink", "Time Type Container Value StartContainer Key"},
        {"EndLink", "Time Type Container Value EndContainer Key"},
    }};
    std::string header;
    for (std::size_t number = 0; number < events.size(); ++number) {
        header += fmt::format("%EventDef Paje{} {}\n", events[number].first, number);
        for (const std::string_view field : split_words(events[number].second)) {
            const std::string_view other_type = field == "Color" ? "color" : "string";
            header += fmt::format("% {} {}\n", field, field == "Time" ? "date" : other_type);
        }
        header += "%EndEventDef\n";
    }
    return header;
}

/// The format has no way to escape a quotation mark.
std::string paje_text(std::string_view text) {
    std::string safe = printable(text);
    std::ranges::replace(safe, '"', '\'');
    return '"' + safe + '"';
}

/// `#RRGGBB` as three levels from 0 to 1.
std::string paje_colour(std::string_view colour) {
    const auto level = [colour](std::size_t at) {
        return std::stoi(std::string(colour.substr(at, 2)), nullptr, 16) / 255.0;
    };
    return fmt::format(R"("{:.2g} {:.2g} {:.2g}")", level(1), level(3), level(5));
}

template <class... Fields>
std::string paje_line(PajeEvent event, const Fields&... fields) {
    return (std::to_string(event) + ... + fmt::format(" {}", fields)) + '\n';
}

}  // namespace

std::string paje_trace(const Record& record) {
    const Timeline& timeline = record.result.trace.value().timeline;
    const std::vector<std::string> names = lane_names(record);
    const auto actor = [](Lane lane) { return fmt::format("lane:{}", lane); };

    std::string trace = paje_header() + paje_line(define_container, "A 0 Actor") +
                        paje_line(define_state, "S A Activity") + paje_line(define_link, "M 0 A A Message");
    for (const Activity activity :
         {Activity::computing, Activity::discarded, Activity::lost, Activity::overhead, Activity::down})
        trace += paje_line(define_value, name_of(activity), "S", name_of(activity), paje_colour(palette::of(activity)));
    for (Lane lane = 0; lane < names.size(); ++lane)
        trace += paje_line(create, 0, actor(lane), "A 0", paje_text(names[lane]));

    std::vector<std::pair<Seconds, std::string>> lines;
    const auto add = [&lines](PajeEvent event, Seconds time, const auto&... fields) {
        lines.emplace_back(time, paje_line(event, time, fields...));
    };
    for (const LaneActivity& step : activities_of(timeline)) {
        add(push_state, step.start, "S", actor(step.lane), name_of(step.activity));
        add(pop_state, step.end, "S", actor(step.lane));
    }
    for (std::size_t id = 0; id < timeline.transfers.size(); ++id) {
        const Transfer& transfer = timeline.transfers[id];
        const std::string_view fate = transfer.lost ? "lost" : "sent";
        add(start_link, transfer.sent, "M 0", fate, actor(transfer.from), id);
        add(end_link, std::min(transfer.end, timeline.length), "M 0", fate, actor(transfer.to), id);
    }
    std::ranges::stable_sort(lines, {}, [](const auto& line) { return line.first; });
    for (const auto& line : lines) trace += line.second;
    for (Lane lane = 0; lane < names.size(); ++lane) trace += paje_line(destroy, timeline.length, "A", actor(lane));
    return trace;
}

}  // namespace loadstone
