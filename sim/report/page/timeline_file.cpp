#include "sim/report/page/timeline_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/report/activities.hpp"
#include "sim/report/png.hpp"

namespace loadstone {

// nlohmann/json finds these by their arguments' namespace.
NLOHMANN_JSON_SERIALIZE_ENUM(Status, {{Status::error, "error"},
                                      {Status::ok, "ok"},
                                      {Status::stalled, "stalled"},
                                      {Status::time_limit, "time-limit"}})

NLOHMANN_JSON_SERIALIZE_ENUM(Protocol, {{Protocol::master_worker, "master-worker"},
                                        {Protocol::peers, "peers"},
                                        {Protocol::iterative, "iterative"},
                                        {Protocol::requests, "requests"}})

void to_json(nlohmann::json& json, Activity activity) { json = name_of(activity); }

void from_json(const nlohmann::json& json, Activity& activity) {
    const auto* const name = std::ranges::find(activity_names, json.get<std::string>());
    if (name == activity_names.end()) throw std::out_of_range("no such activity");
    activity = static_cast<Activity>(name - activity_names.begin());
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Interval, activity, start, end, amount, first_task)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Band, activity, start, end, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GanttRow, name, workers, events, bands)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ChunkSize, assigned, tasks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(IterationSummary, number, time, shares, finishes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RequestSummary, number, response, row)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Extent, width, height)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tiling, image, block)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BlockMap, tiling, stride, columns, costs, rows)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Straggler, worker, finish, next_finish, median_finish, first_start, work_over_plan,
                                   work_over_speed, availability, expected_availability, had_forecast, last_chunk_tasks,
                                   last_chunk_assigned, last_chunk_start, last_availability, last_chunk_is_copy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimelineSummary, length, status, planned_ahead, rows, chunks, chunk_stride, straggler_name,
                                   multicast_copies)

namespace {

constexpr int timeline_format = 1;

bool is_drawable(const BlockMap& map, std::size_t rows) {
    const auto [image, block] = map.tiling;
    const auto is_row = [rows](std::int32_t row) {
        return row == BlockMap::nobody || (row > 0 && static_cast<std::size_t>(row) < rows);
    };
    return std::min({image.width, image.height, block.width, block.height, map.stride, map.columns, map.costs.size()}) >
               0 &&
           map.costs.size() % map.columns == 0 && map.rows.size() == map.costs.size() &&
           std::ranges::all_of(map.rows, is_row);
}

bool is_sound(const TimelineSummary& summary) {
    const std::size_t rows = summary.rows.size();
    const auto fits = [rows](const IterationSummary& iteration) {
        return iteration.shares.size() + 1 == rows && iteration.finishes.size() + 1 == rows;
    };
    return rows > 1 && (!summary.blocks || is_drawable(*summary.blocks, rows)) &&
           std::ranges::all_of(summary.iterations, fits) &&
           std::ranges::all_of(summary.requests, [rows](const RequestSummary& request) { return request.row < rows; });
}

}  // namespace

std::string timeline_json(const TimelineSummary& summary) {
    nlohmann::json json = summary;
    json["format"] = timeline_format;
    json["protocol"] = summary.protocol;
    if (summary.protocol == Protocol::iterative) json["iterations"] = summary.iterations;
    if (summary.protocol == Protocol::requests) json["requests"] = summary.requests;
    if (summary.protocol == Protocol::requests) json["traffic"] = summary.traffic;
    if (summary.straggler) json["straggler"] = *summary.straggler;
    if (summary.blocks) json["blocks"] = *summary.blocks;
    if (summary.picture) json["picture"] = png_in_base64(*summary.picture);
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::optional<TimelineSummary> timeline_from(std::string_view json) {
    try {
        const auto stored = nlohmann::json::parse(json);
        if (stored.at("format") != timeline_format) return std::nullopt;
        auto summary = stored.get<TimelineSummary>();
        summary.protocol = stored.value("protocol", Protocol::master_worker);
        summary.iterations = stored.value("iterations", summary.iterations);
        summary.requests = stored.value("requests", summary.requests);
        summary.traffic = stored.value("traffic", summary.traffic);
        if (stored.contains("straggler")) summary.straggler = stored["straggler"].get<Straggler>();
        if (stored.contains("blocks")) summary.blocks = stored["blocks"].get<BlockMap>();
        if (stored.contains("picture")) summary.picture = picture_from(stored["picture"].get<std::string>()).value();
        return is_sound(summary) ? std::optional(std::move(summary)) : std::nullopt;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

}  // namespace loadstone
