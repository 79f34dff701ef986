#include "sim/report/record_json.hpp"

#include <nlohmann/json.hpp>

#include "sim/settings/json.hpp"
#include "sim/runner/choices.hpp"

namespace loadstone {
namespace {

using RecordJson = nlohmann::ordered_json;

std::string dumped(const RecordJson& json) { return json.dump(-1, ' ', false, RecordJson::error_handler_t::replace); }

/// Appends `,"key":[…]` an item at a time: a whole timeline as one tree would take many times its size.
template <class Item, class Convert>
void append_list(std::string& line, std::string_view key, const std::vector<Item>& items, Convert convert) {
    line.append(",\"").append(key).append("\":[");
    for (const Item& item : items) line.append(&item == items.data() ? "" : ",").append(dumped(convert(item)));
    line += ']';
}

RecordJson iteration_json(const IterationResult& iteration, const std::vector<WorkerResult>& workers) {
    // Looking each name up would take time in proportion to the square of the workers.
    RecordJson::object_t shares;
    RecordJson::object_t finishes;
    for (std::size_t worker = 0; worker < workers.size(); ++worker) {
        const IterationResult::Share& share = iteration.shares[worker];
        shares.emplace_back(workers[worker].name, share.items);
        if (share.items > 0) finishes.emplace_back(workers[worker].name, share.finish);
    }
    return {{"time", iteration.time},
            {"predicted", iteration.predicted ? RecordJson(*iteration.predicted) : RecordJson()},
            {"shares", std::move(shares)},
            {"finishes", std::move(finishes)}};
}

}  // namespace

std::string record_json(const Record& record, const std::string& scenario, bool with_timeline) {
    const Result& result = record.result;
    RecordJson json = RecordJson::object();
    if (!scenario.empty()) json["scenario"] = scenario;
    json["run"] = record.id.run;
    json["point"] = record.id.point;
    json["trial"] = record.id.trial;
    json["strategy"] = record.label;
    json["parameters"] = RecordJson::parse(to_json(record.parameters));
    json["status"] = name_of(result.status);
    json["reason"] = result.status == Status::ok ? RecordJson() : RecordJson(result.reason);
    Record::for_each_figure(record, [&json](const char* name, const auto& figure) {
        json[name] = figure ? RecordJson(*figure) : RecordJson();
    });
    // A count reads better as 724 than as 724.0.
    if (result.figures.answer) json["answer"] = RecordJson::parse(to_json(Value::of_number(*result.figures.answer)));

    if (record.has_choices()) {
        json["chosen"] = result.choices.empty() ? RecordJson() : RecordJson(result.choices.front().name);
        json["choices"] = result.choices.empty() ? RecordJson() : RecordJson::parse(choices_json(result.choices));
    }

    std::string line = dumped(json);
    line.pop_back();
    append_list(line, "workers", result.workers, [](const WorkerResult& worker) {
        RecordJson item{{"name", worker.name}};
        for_each_worker_figure(worker.figures, [&item](const char* name, auto figure) { item[name] = figure; });
        return item;
    });
    if (std::ranges::count(record.workload_fields, "finish_spread") > 0) {
        append_list(line, "iterations", result.iterations,
                    [&result](const IterationResult& iteration) { return iteration_json(iteration, result.workers); });
    }
    if (with_timeline) {
        // A time of `never` is written as null.
        append_list(line, "timeline", result.chunks, [&result](const Chunk& chunk) {
            return RecordJson{{"worker", result.workers[chunk.worker].name},
                              {"tasks", chunk.listed_tasks()},
                              {"assigned", chunk.assigned},
                              {"start", chunk.start},
                              {"end", chunk.end},
                              {"outcome", name_of(chunk.outcome)}};
        });
    }
    return line + "}\n";
}

}  // namespace loadstone
