#include "sim/platform/traces/trace_kinds.hpp"

#include <algorithm>

#include "sim/platform/traces/failure_trace.hpp"
#include "sim/platform/traces/load_trace.hpp"
#include "sim/platform/traces/times.hpp"
#include "sim/settings/json.hpp"

namespace loadstone {
namespace {

/// With n processes on c cores, a core gives c/(c+n).
class LoadAverageCurve final : public Curve {
public:
    LoadAverageCurve(std::shared_ptr<const Curve> processes, int cores)
        : processes_(std::move(processes)), cores_(cores) {}

    [[nodiscard]] Segment at(Seconds time) const override {
        const Segment segment = processes_->at(time);
        return {cores_ / (cores_ + segment.value), segment.end};
    }

    [[nodiscard]] double most_steps_in(Seconds length) const override { return processes_->most_steps_in(length); }

private:
    std::shared_ptr<const Curve> processes_;
    double cores_;
};

CurveSource curve_of_trace(LoadTrace trace, const Value& settings) {
    const bool is_fair = settings["sharing"].text() == "fair";
    const auto convert = [&](double value) {
        if (trace.meaning == Meaning::load_average) return std::max(value, 0.0);
        const double share = std::clamp(value, 0.0, 1.0);
        if (trace.meaning == Meaning::availability) return is_fair ? 1 / (2 - share) : share;
        return is_fair ? 1 / (1 + share) : 1 - share;
    };
    std::vector<Step>& steps = trace.samples;
    for (Step& step : steps) step.value = convert(step.value);
    steps.erase(
        std::unique(steps.begin(), steps.end(), [](const Step& a, const Step& b) { return a.value == b.value; }),
        steps.end());
    CurveSource same = same_for_all(StepCurve(steps, 1, settings["repeat"].flag() ? trace.period : 0));
    if (trace.meaning != Meaning::load_average) return same;
    return [same](StreamKey key, int cores) { return std::make_shared<LoadAverageCurve>(same(key, cores), cores); };
}

Curves no_curves_yet(const TraceSource& source) {
    Curves curves(source.place());
    if (const Value& assign = source["assign"]; assign.present())
        curves.assign = assign.text() == "by-name" ? Curves::Assign::by_name : Curves::Assign::in_order;
    return curves;
}

Curves load_curves(const TraceSource& source) {
    Curves curves = no_curves_yet(source);
    curves.origin = source["machine"].present() ? Curves::Of::machines : Curves::Of::files;
    for (LoadTrace& trace : read_load_traces(source)) {
        std::string name =
            trace.machine.empty() ? std::filesystem::path(trace.file).filename().string() : trace.machine;
        if (curves.assign == Curves::Assign::by_name) source.inputs.depend_on(name);
        curves.each.push_back({std::move(name), curve_of_trace(std::move(trace), source.settings)});
    }
    return curves;
}

Curves failure_curves(const TraceSource& source) {
    Curves curves = no_curves_yet(source);
    curves.origin = Curves::Of::failures;
    for (const FailureTrace::Machine& machine : read_failure_trace(source).machines)
        curves.each.push_back({machine.name, same_for_all(StepCurve(machine.states, 1))});
    return curves;
}

/// Reads once for a whole sweep, whichever hosts the curves go to.
CurveBuilder reading_once(Curves (*read)(const TraceSource&)) {
    return [read](const Value& settings, Inputs& inputs) {
        Value identity = settings;
        for (const std::string_view key : {"hosts", "links"}) identity.erase(key);
        return inputs.once<Curves>(to_json(identity) + settings["file"].path().string(), [&] {
            return read({settings, inputs});
        });
    };
}

std::vector<Parameter> with_common_keys(std::vector<Parameter> keys, std::string help_to_assign) {
    using namespace shape;
    std::ranges::move(time_keys(), std::back_inserter(keys));
    keys.push_back({"machine_column", either({whole(1, 1e6), text()}), no_default,
                    "The column that names machines, by heading or number. By default the one headed so, or without a "
                    "header the first of words."});
    keys.push_back({"assign", choice({"by-name", "in-order"}), no_default, std::move(help_to_assign)});
    return keys;
}

}  // namespace

CurveKinds::Entry trace_load() {
    using namespace shape;
    const std::vector<Parameter> keys{
        {"file", path(), required,
         "A table, a monitoring tool's output, or a SimGrid profile; or a folder or * pattern of them."},
        {"column", either({whole(1, 1e6), text()}), no_default,
         "The column of load, by heading or number. By default the one that the headings leave."},
        {"step", positive(Unit::seconds).at_most(1e9), no_default,
         "The time from one row to the next, in place of a column of times."},
        {"values", choice({"utilization", "availability", "load-average"}), no_default,
         "The share of the CPU in use, the share that is free, or the processes n, which leave c/(c+n) of each of c "
         "cores. By default what the heading says."},
        {"scale", choice({"percent", "fraction"}), no_default, "By default what the heading says, or else the values."},
        {"sharing", choice({"leftover", "fair"}), R"("leftover")",
         "What a share u in use leaves: 1−u, or with fair sharing 1/(1+u)."},
        {"repeat", flag(), "true", "Whether it begins again after its end. If not, its last value holds."},
        {"machine", text(), no_default, "Of a file with several machines: the name of one, or a * pattern."}};
    return {{"trace", "Load that was measured. Each value holds until the next, and the first is at time 0.",
             with_common_keys(keys,
                              "How several traces go to hosts: to those of the same name, or both in natural order and "
                              "again from the first. "
                              "By default files go in order, and machines by name if any is a host's.")},
            reading_once(load_curves)};
}

CurveKinds::Entry trace_failures() {
    using namespace shape;
    const std::vector<Parameter> keys{
        {"file", path(), required, "A table with rows of a time, a host, and up or down."},
        {"column", either({whole(1, 1e6), text()}), no_default,
         "The column of up and down, by heading or number. By default the one with such words."}};
    return {{"trace", "Failures that were recorded. Dates count from the earliest; other times are used as they are.",
             with_common_keys(keys,
                              "How the file's machines go to hosts: to those of the same name, or both in natural "
                              "order and again from the first. "
                              "By default by name if any is a host's, and else in order if there are enough.")},
            reading_once(failure_curves)};
}

}  // namespace loadstone
