#include "sim/platform/failures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/platform/step_curve.hpp"
#include "sim/platform/traces/trace_kinds.hpp"

namespace loadstone {
namespace {

CurveSource scripted_failures(const Value& settings) {
    std::vector<std::pair<Seconds, Seconds>> outages;
    for (const Value& outage : settings["down"].items()) {
        auto& [from, to] = outages.emplace_back(outage.items()[0].number(), never);
        if (outage.items()[1].present()) to = outage.items()[1].number();
        if (to <= from)
            outage.reject(fmt::format("it is back at {} s, which is not after it goes down at {} s", to, from));
    }
    std::ranges::sort(outages);
    std::vector<Step> steps;
    for (const auto& [from, to] : outages) {
        if (steps.empty() || from > steps.back().time) steps.insert(steps.end(), {{from, 0}, {to, 1}});
        steps.back().time = std::max(steps.back().time, to);
    }
    if (!steps.empty() && steps.back().time == never) steps.pop_back();
    return same_for_all(StepCurve(steps, 1));
}

CurveSource random_failures(const Value& settings) {
    const double shape = settings["shape"].number();
    const Seconds scale = settings["mtbf"].number() / std::tgamma(1 + 1 / shape);
    const auto draw_outage = [shape, scale, mttr = settings["mttr"].number()](Seconds up_since, RandomStream& random,
                                                                              std::vector<Step>& steps) {
        const Seconds down = up_since + scale * std::pow(random.exponential(1), 1 / shape);
        steps.insert(steps.end(), {{down, 0}, {down + random.exponential(mttr), 1}});
        return steps.back().time;
    };
    return drawn_in_cycles(draw_outage, 1);
}

}  // namespace

const CurveKinds& failure_kinds() {
    using namespace shape;
    static const CurveKinds kinds(
        "failure",
        {{{"scripted",
           "Down at given times.",
           {{"down", list(tuple({amount(Unit::seconds), either({amount(Unit::seconds), null()})}), 0), required,
             "Pairs of when it goes down and when it is back, or null if it never is."}}},
          for_all(scripted_failures)},
         {{"random",
           "Each host or link is up at time 0 of the history, and then fails and is repaired on its own, again and "
           "again.",
           {{"mtbf", positive(Unit::seconds), R"("1h")",
             "The mean time that it stays up, from a Weibull distribution."},
            {"mttr", positive(Unit::seconds), R"("5m")",
             "The mean time that it stays down, from an exponential distribution."},
            {"shape",
             {.type = ParameterType::Type::number, .low = 0.1, .high = 100},
             "1",
             "The Weibull shape. 1 is exponential; below 1, failures come in bursts."}}},
          for_all(random_failures)},
         trace_failures()},
        {{"hosts", one_or_list(text()), no_default, "Names or * patterns. By default the workers' hosts."},
         {"links", one_or_list(text()), no_default, "Names or * patterns of links, in place of hosts."}});
    return kinds;
}

}  // namespace loadstone
