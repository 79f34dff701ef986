// {"status": …, "data": {"result": [{"metric": {labels}, "values": [[seconds since 1970, "number"], …]}, …]}}, as in
// prometheus.io/docs/prometheus/latest/querying/api. promtool prints the result alone.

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

bool is_prometheus_series(const Value& series) {
    const Value* const labels = series.find("metric");
    return labels != nullptr && labels->is(Value::Type::object) &&
           (series.find("values") != nullptr || series.find("value") != nullptr) &&
           (series.find("values") != nullptr ? series["values"] : series["value"]).is(Value::Type::list);
}

/// Nothing if the JSON is not Prometheus's.
const Value* prometheus_result(const Value& json, const TraceSource& source) {
    if (json.is(Value::Type::list))
        return !json.items().empty() && is_prometheus_series(json.items()[0]) ? &json : nullptr;
    if (cell_in(json, "status") == "error" && json.find("errorType") != nullptr)
        json.reject("Prometheus answered with an error: " + in_quotes(cell_in(json, "error")));
    const Value& data = json.find("data") != nullptr ? json["data"] : json;
    if (data.find("resultType") == nullptr) return nullptr;
    if (const std::string type = cell_in(data, "resultType"); type != "matrix" && type != "vector")
        data["resultType"].reject(in_quotes(type) + " has no series; ask query_range");
    if (list_in(data, "result").empty()) data["result"].reject("the query matched no series");
    if (const Value* const warnings = json.find("warnings")) {
        for (const Value& warning : warnings->items()) source.warn("Prometheus warned: " + in_quotes(cell_of(warning)));
    }
    return &data["result"];
}

std::vector<std::string> labels_that_differ(const Value& a, const Value& b) {
    std::set<std::string> names(a.keys().begin(), a.keys().end());
    names.insert(b.keys().begin(), b.keys().end());
    std::erase_if(names, [&](const std::string& name) { return cell_in(a, name) == cell_in(b, name); });
    return {names.begin(), names.end()};
}

/// The label that names the machines; empty if there is one series and it has none.
std::string machine_label(const std::vector<Value>& result, const TraceSource& source) {
    if (const Value& given = source["machine_column"]; given.is(Value::Type::text)) return given.text();
    const Value& first = member_of(result.front(), "metric");
    if (first.find("instance") != nullptr) return "instance";
    const auto headed = std::ranges::find_if(
        first.keys(), [](const std::string& name) { return name != "__name__" && heads_machines(name); });
    if (headed != first.keys().end()) return *headed;
    const std::vector<std::string> differing = labels_that_differ(first, member_of(result.back(), "metric"));
    return differing.size() == 1 && differing[0] != "cpu" && differing[0] != "mode" && differing[0] != "__name__"
               ? differing[0]
               : "";
}

void check_meaning(const Value& labels, const TraceSource& source) {
    const std::string name = cell_in(labels, "__name__");
    if (name.ends_with("_total"))
        labels.reject(in_quotes(name) + " is a counter, which only grows; ask for its rate()");
    // Arithmetic keeps the labels, so 1 - rate(…{mode="idle"}) has this one too.
    if (cell_in(labels, "mode") == "idle" && !source["values"].present())
        labels.reject(R"(the query may give the idle share or the rest; set "values" to availability or utilization)");
}

}  // namespace

std::optional<Table> prometheus_table(const Value& json, const TraceSource& source) {
    const Value* const result = prometheus_result(json, source);
    if (result == nullptr) return std::nullopt;
    const std::string label = machine_label(result->items(), source);
    TableOutline outline{.header = {"time [s]", "value", "metric"}, .metric_column = 2};
    if (!label.empty()) outline.header.push_back(source["machine_column"].present() ? label : "instance");
    TableBuilder table(json.place().file, std::move(outline));

    std::map<std::string, const Value*> machines;
    for (const Value& series : result->items()) {
        const Value& labels = member_of(series, "metric");
        check_meaning(labels, source);
        const std::string machine = label.empty() ? "" : cell_of(member_of(labels, label));
        if (const auto [other, is_new] = machines.emplace(machine, &labels); !is_new)
            labels.reject(fmt::format(
                R"(one machine has several series, which differ in {}; ask for avg by (instance), or set "machine_column" to the label of machines)",
                in_quotes(join(labels_that_differ(labels, *other->second), ", "))));
        for (const Value& sample :
             series.find("value") != nullptr ? std::vector{series["value"]} : list_in(series, "values")) {
            if (sample.items().size() != 2) sample.reject("a sample is a time and a value");
            const std::string value = cell_of(sample.items()[1]);
            const bool is_missing = value == "NaN" || value == "+Inf" || value == "-Inf";
            std::vector<std::string> cells{cell_of(sample.items()[0]), is_missing ? "" : value,
                                           cell_in(labels, "__name__")};
            if (!label.empty()) cells.push_back(machine);
            table.add_row(cells, sample.place());
        }
    }
    return table.finish();
}

}  // namespace loadstone
