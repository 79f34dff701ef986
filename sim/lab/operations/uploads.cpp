#include <fmt/core.h>

#include <algorithm>

#include "sim/advice/advice.hpp"
#include "sim/advice/defaults.hpp"
#include "sim/base/text.hpp"
#include "sim/lab/operations/request.hpp"
#include "sim/learn/learning.hpp"
#include "sim/learn/learning_page.hpp"
#include "sim/os/files.hpp"
#include "sim/platform/load.hpp"
#include "sim/platform/traces/load_trace.hpp"
#include "sim/report/advice/advice_page.hpp"
#include "sim/report/host_table.hpp"
#include "sim/report/trace_text.hpp"
#include "sim/settings/checking.hpp"

namespace loadstone {
namespace {

/// The line above the first that begins with a digit, since a title may come before it; or else the first line.
std::string heading_in(std::string_view text) {
    std::vector<std::string_view> lines = split(text, '\n');
    std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
    if (lines.empty()) return "";
    const auto row = std::ranges::find_if(lines, [](std::string_view line) { return is_digit(trim(line).front()); });
    return std::string(row == lines.begin() || row == lines.end() ? lines.front() : row[-1]);
}

/// A guess from its first lines, which the visitor can correct.
std::string kind_of_upload(const std::string& text, const std::string& name) {
    const std::string start = lower_case(std::string_view(text).substr(0, 2000));
    const std::string heading = heading_in(trim(start));
    const auto has_any = [](const std::string& within, std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words,
                                   [&within](std::string_view word) { return within.find(word) != std::string::npos; });
    };
    if (has_any(start, {"<platform"})) return "platform";
    if (has_any(text, {R"("platform")"}) && has_any(text, {R"("workload")"})) return "scenario";
    // A SimGrid profile has a time and a share on each line.
    const std::vector<std::string_view> words = split_words(heading);
    if (words.size() == 2 && parse_number(words[0]) && parse_number(words[1])) return "trace";
    std::string format;
    Problems().attempt([&] { format = read_job_log(text, name).format; });
    if (!format.empty() && (format != "table" || has_any(heading, {"name", "task", "job"}))) return "log";
    if (has_any(start, {"%idle", "%user", "load average"}) ||
        has_any(heading, {"idle", "util", "avail", "load", "percent", "%"}))
        return "trace";
    if (format.empty() && has_any(start, {"cores", "slots", "speed", "s:c:t"})) return "platform";
    return format.empty() && has_any(heading, {"cpu"}) ? "trace" : "log";
}

/// Work to try a platform or a load with.
Value sample_scenario(std::string_view key, const Value& value) {
    Value scenario = parse_json(R"({"platform": "switch",
        "workload": {"kind": "tasks", "count": 400, "cost": {"kind": "exponential", "mean": "10s"}},
        "strategies": ["static", "fixed-distribution", "work-queue"], "trials": 5})");
    scenario.set(key, value);
    return scenario;
}

Value read_log(LabRequest& request, const std::string& name, const std::string& text) {
    std::vector<JobLog> logs;
    logs.push_back(read_job_log(text, name));
    const std::size_t workers = request.count("workers", 0);
    const Learning learning =
        learn(std::move(logs), workers > 0 ? std::optional(workers) : std::nullopt, request.run_options());
    const LearnedScenario scenario = learning.scenario();
    // Named by its content, so that it never stands in for another scenario's.
    const std::string tasks = scenario.tasks_text(true);
    const std::string tasks_name = fmt::format("log-{}/{}", checksum(tasks), scenario.tasks_name());
    std::string json = scenario.json();
    json.replace(json.rfind(fmt::format(R"("{}")", scenario.tasks_name())) + 1, scenario.tasks_name().size(),
                 tasks_name);
    return Value::object_of({{"html", Value::of_text(learning_page(learning))},
                             {"scenario", Value::of_text(json)},
                             {"workers", Value::of_count(scenario.workers)},
                             {"files", Value::object_of({{tasks_name, Value::of_text(in_base64(tasks))}})}});
}

Value read_own_scenario(LabRequest& request, const std::string& name) {
    const Scenario scenario = request.read_scenario(name);
    return Value::object_of({{"text", Value::of_text(scenario.title())},
                             {"scenario", Value::of_text(to_json(request.document_of(scenario), 2))}});
}

Value read_platform(LabRequest& request, const std::string& name, const std::string& text) {
    const bool is_xml = trim(text).starts_with('<');
    Value platform = Value::object_of({{"file", Value::of_text(name, Origin(name, {}))}});
    if (!is_xml) platform.set("kind", Value::of_text("machines"));
    const Value scenario = sample_scenario("platform", platform);
    const ClusterSpec cluster = request.experiment(scenario).scenario().point(0).cluster;
    WarmProcess process(cluster.platform, cluster.network, nullptr);
    return Value::object_of({{"text", Value::of_text(host_table(cluster, process.inventory()))},
                             {"scenario", Value::of_text(to_json(scenario, 2))},
                             {"set", Value::of_text("platform=" + to_json(platform))}});
}

Value read_load(LabRequest& request, const std::string& name) {
    Value written =
        Value::object_of({{"kind", Value::of_text("trace")}, {"file", Value::of_text(name, Origin(name, {}))}});
    if (!request.text("values").empty()) written.set("values", request.field("values"));
    const Value load = Value::list_of({written});
    const Value scenario = sample_scenario("load", load);
    request.experiment(scenario);
    Problems none;
    Inputs inputs;
    const Value settings = check(shape::kinded(load_kinds()), written, none);
    return Value::object_of({{"text", Value::of_text(load_traces_text(read_load_traces({settings, inputs})))},
                             {"scenario", Value::of_text(to_json(scenario, 2))},
                             {"set", Value::of_text("load=" + to_json(load))}});
}

}  // namespace

LabReply read_upload(LabRequest& request) {
    const std::string name = request.text("name");
    const std::string text = as_plain_text(read_file(name, {name}));
    const std::string kind = request.text("as").empty() ? kind_of_upload(text, name) : request.text("as");
    Value reading;
    if (kind == "log") reading = read_log(request, name, text);
    if (kind == "platform") reading = read_platform(request, name, text);
    if (kind == "trace") reading = read_load(request, name);
    if (kind == "scenario") reading = read_own_scenario(request, name);
    if (!reading.present()) request.field("as").reject(R"(expected "log", "platform", "trace" or "scenario")");
    reading.set("as", Value::of_text(kind));
    reading.set("warnings", request.warnings());
    return LabReply::of(reading);
}

LabReply give_advice(LabRequest& request) {
    Value document = request.document();
    document.erase("baseline");
    const Scenario& scenario = request.experiment(document).scenario();
    if (!scenario.grid().sweep.axes().empty())
        document["sweep"].reject("the lab advises on one point; choose one value of each swept key");
    AdviceSettings settings;
    settings.runs = request.run_options();
    settings.tool = tool_for(request.text("tool"), scenario.point(0));
    settings.goal = goal_for("", scenario.point(0));
    const Advice advice = advise(scenario, true, settings);
    return LabReply::of(Value::object_of(
        {{"html", Value::of_text(advice_page(advice, scenario.title(), ""))}, {"warnings", request.warnings()}}));
}

}  // namespace loadstone
