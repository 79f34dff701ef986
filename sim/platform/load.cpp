#include "sim/platform/load.hpp"

#include <fmt/core.h>

#include "sim/platform/generated_load.hpp"
#include "sim/platform/step_curve.hpp"
#include "sim/platform/traces/trace_kinds.hpp"

namespace loadstone {
namespace {

CurveSource constant_load(const Value& settings) { return same_for_all(StepCurve({}, settings["available"].number())); }

CurveSource stepped_load(const Value& settings) {
    std::vector<Step> steps{{0, 1}};
    for (const Value& point : settings["points"].items()) {
        const Step step{point.items()[0].number(), point.items()[1].number()};
        if (step.time < steps.back().time) {
            point.reject(fmt::format("time {} comes after {}; sort the points by time", step.time, steps.back().time));
        }
        steps.push_back(step);
    }
    const Value& period = settings["period"];
    if (period.present() && period.number() < steps.back().time) {
        period.reject(fmt::format("the period ends before the last point, at {} s", steps.back().time));
    }
    return same_for_all(StepCurve(steps, 1, period.present() ? period.number() : 0));
}

CurveSource jobs_load(const Value& settings) {
    constexpr double preset_rate = 1.0 / 300;
    constexpr double most_jobs = 1000;
    const Value& rate = settings["arrival_rate"];
    const Value& duration = settings["mean_duration"];
    const Seconds preset_duration = settings["preset"].text() == "batch" ? 600 : 30;
    const double arrival_rate = rate.present() ? rate.number() : preset_rate;
    const Seconds mean_duration = duration.present() ? duration.number() : preset_duration;
    if (arrival_rate * mean_duration > most_jobs) {
        settings.reject(fmt::format(
            "arrival_rate, in jobs a second, × mean_duration puts {:.4g} jobs on a host at once; the limit is {}",
            arrival_rate * mean_duration, most_jobs));
    }
    return competing_jobs(arrival_rate, mean_duration);
}

CurveSource wandering_load(const Value& settings) {
    return autocorrelated_load({settings["mean"].number(), settings["deviation"].number(),
                                settings["correlation"].number(), settings["step"].number()});
}

}  // namespace

CurveBuilder for_all(CurveSource (*make)(const Value& settings)) {
    return [make](const Value& settings, Inputs& /*inputs*/) {
        auto curves = std::make_shared<Curves>(SourceLocation());
        curves->each.push_back({"", make(settings)});
        return curves;
    };
}

const CurveKinds& load_kinds() {
    using namespace shape;
    static const CurveKinds kinds(
        "load",
        {{{"constant",
           "The same share is free all the time.",
           {{"available", fraction(), "0.5", "The share that is free."}}},
          for_all(constant_load)},
         {{"steps",
           "The free share changes at given times. Before the first point everything is free.",
           {{"points", list(tuple({amount(Unit::seconds), fraction()})), required,
             "Pairs of a time and the share that is free from then on."},
            {"period", positive(Unit::seconds), no_default, "Everything up to this time repeats."}}},
          for_all(stepped_load)},
         {{"jobs",
           "Competing processes come and go, in steady state from the start. With n of them on c cores, a core gives "
           "c/(c+n).",
           {{"preset", choice({"interactive", "batch"}), R"("interactive")",
             "One job in 300 s, for 30 s (interactive) or 600 s (batch)."},
            {"arrival_rate", amount(), no_default, "Poisson arrivals a second on each host, in place of the preset's."},
            {"mean_duration", positive(Unit::seconds), no_default,
             "The mean of a job's exponential duration, in place of the preset's."}}},
          for_all(jobs_load)},
         {{"autocorrelated",
           "The free share wanders around a mean: a Gaussian AR(1) series, clamped to between 0 and 1.",
           {{"mean", fraction(), "0.7", "The mean before clamping."},
            {"deviation", fraction(), "0.1", "The standard deviation before clamping."},
            {"correlation", amount().at_most(0.999999), "0.9", "Between one step and the next."},
            {"step", positive(Unit::seconds), "10", "How long each value holds."}}},
          for_all(wandering_load)},
         trace_load()},
        {{"hosts", one_or_list(text()), no_default, "Names or * patterns. By default all hosts, the master too."},
         {"links", one_or_list(text()), no_default,
          "Names or * patterns of links whose bandwidth it scales, in place of hosts."}});
    return kinds;
}

LoadSource make_load_source(const CurveKinds& kinds, const Value& settings, Inputs& inputs) {
    if (settings["hosts"].present() && settings["links"].present()) {
        settings.reject(fmt::format(R"(a {} has "hosts" or "links", not both; make it two items)", kinds.noun()));
    }
    return {settings["kind"].text(), settings["hosts"], settings["links"], kinds.build(settings, inputs),
            fmt::format("the {} {}", kinds.noun(), as_written(settings))};
}

}  // namespace loadstone
