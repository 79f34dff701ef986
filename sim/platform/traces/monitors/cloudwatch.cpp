// The answers of GetMetricStatistics, whose points come in no order, and of GetMetricData, whose newest come first. See
// CloudWatch's API reference.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/platform/traces/headings.hpp"
#include "sim/platform/traces/monitors/json_members.hpp"
#include "sim/platform/traces/monitors/monitors.hpp"
#include "sim/tables/table_builder.hpp"

namespace loadstone {
namespace {

/// With its mean, if that follows, and its percentiles beside its other statistics.
Value flat_datapoint(Value point) {
    const Value* const sum = point.find("Sum");
    const Value* const count = point.find("SampleCount");
    if (point.find("Average") == nullptr && sum != nullptr && count != nullptr && sum->is(Value::Type::number) &&
        count->is(Value::Type::number) && count->number() > 0)
        point.set("Average", Value::of_number(sum->number() / count->number()));
    if (point.find("ExtendedStatistics") == nullptr) return point;
    const Value percentiles = point["ExtendedStatistics"];
    point.erase("ExtendedStatistics");
    for (const std::string& key : percentiles.keys()) point.set(key, percentiles[key]);
    return point;
}

bool may_be_load(std::string_view key) {
    return std::ranges::count(split_words("Timestamp Unit Sum SampleCount"), key) == 0;
}

Table metric_statistics(const Value& json, const TraceSource& source) {
    std::vector<Value> points;
    std::vector<std::string> header;
    for (const Value& point : list_in(json, "Datapoints")) {
        member_of(point, "Timestamp");
        points.push_back(flat_datapoint(point));
        for (const std::string& key : points.back().keys()) {
            if (std::ranges::count(header, key) == 0) header.push_back(key);
        }
        constexpr std::size_t most_keys = 100;
        if (header.size() > most_keys) point.reject("the points have more than 100 different keys");
    }
    if (points.empty()) json["Datapoints"].reject("CloudWatch found no points; check the times and the dimensions");
    if (!source["column"].present() && std::ranges::none_of(header, may_be_load))
        json["Datapoints"].reject("a Sum or a SampleCount alone is no load; ask CloudWatch for the Average");
    std::ranges::stable_sort(points, {}, [](const Value& point) { return cell_in(point, "Timestamp"); });
    header.emplace_back("Label");
    TableBuilder table(json.place().file, {.header = header, .metric_column = header.size() - 1});
    for (const Value& point : points) {
        std::vector<std::string> cells(header.size());
        std::ranges::transform(header, cells.begin(), [&](const std::string& key) { return cell_in(point, key); });
        cells.back() = cell_in(json, "Label");
        table.add_row(cells, point.place());
    }
    return table.finish();
}

struct MetricSeries {
    std::vector<std::pair<std::string, const Value*>> points;  ///< Each value with its time
    const Value* last_page = nullptr;
};

/// By label and id. A long answer comes in pages, each with a part of each series.
std::map<std::pair<std::string, std::string>, MetricSeries> metric_series(const Value& json) {
    std::map<std::pair<std::string, std::string>, MetricSeries> all;
    for (const Value& page : list_in(json, "MetricDataResults")) {
        if (const std::string status = cell_in(page, "StatusCode"); status == "InternalError" || status == "Forbidden")
            page.reject("CloudWatch answered " + status);
        const std::vector<Value>& times = list_in(page, "Timestamps");
        const std::vector<Value>& values = list_in(page, "Values");
        if (times.size() != values.size())
            page.reject(
                fmt::format("it has {} and {}", counted(times.size(), "timestamp"), counted(values.size(), "value")));
        MetricSeries& series = all[{cell_in(page, "Label"), cell_in(page, "Id")}];
        series.last_page = &page;
        for (std::size_t i = 0; i < times.size(); ++i) series.points.emplace_back(cell_of(times[i]), &values[i]);
    }
    return all;
}

Table metric_data(const Value& json, const TraceSource& source) {
    auto all = metric_series(json);
    std::set<std::string> labels;
    for (const auto& [names, series] : all) labels.insert(names.first);
    const bool labels_differ = labels.size() == all.size() && !labels.contains("");
    TableBuilder table(json.place().file,
                       {.header = {"Timestamp", "Value", "Unit", "Label", "Name"}, .metric_column = 3});
    for (auto& [names, series] : all) {
        const auto& [label, id] = names;
        const std::string name = labels_differ ? label : cell_of(member_of(*series.last_page, "Id"));
        if (series.points.empty()) source.inputs.warn(series.last_page->place(), in_quotes(name) + " has no points");
        if (cell_in(*series.last_page, "StatusCode") == "PartialData")
            source.inputs.warn(series.last_page->place(), "CloudWatch has more points, which its NextToken gives");
        // This answer has no units, but that of AWS's own metric is known.
        const std::string unit = label.find("CPUUtilization") != std::string::npos ? "Percent" : "";
        std::ranges::stable_sort(series.points, {}, [](const auto& point) { return point.first; });
        for (const auto& [time, value] : series.points)
            table.add_row({time, cell_of(*value), unit, label, name}, value->place());
    }
    if (table.empty())
        json["MetricDataResults"].reject("CloudWatch found no points; check the times and the dimensions");
    return table.finish();
}

}  // namespace

std::optional<Table> cloudwatch_table(const Value& json, const TraceSource& source) {
    if (json.find("Datapoints") != nullptr) return metric_statistics(json, source);
    if (json.find("MetricDataResults") != nullptr) return metric_data(json, source);
    return std::nullopt;
}

}  // namespace loadstone
