#include <array>
#include <map>

#include "sim/base/text.hpp"
#include "support/testing.hpp"

// What each rule is for, as opposed to its formula.

namespace loadstone {

namespace {

using Names = std::vector<std::string>;
constexpr std::array measuring_rules{"awf-b", "awf-c", "awf-d", "awf-e", "af", "maf"};

/// Of 2,000 tasks on 16 hosts, over five trials.
std::map<std::string, Seconds> mean_times(const Names& strategies, std::string_view cost, std::string_view keys) {
    constexpr int trials = 5;
    std::map<std::string, Seconds> means;
    for (const Record& record :
         Lab().run_all(fmt::format(R"("workload": {{"kind": "tasks", "count": 2000, "cost": {}}}, "trials": {},
        "strategies": ["{}"], "platform": {{"kind": "switch", "workers": 16{})",
                                   cost, trials, join(strategies, R"(", ")"), keys),
                       2))
        means[record.label] += record.result.figures[figure::execution_time].value() / trials;
    return means;
}

Names with_measuring_rules(Names others) {
    others.insert(others.end(), measuring_rules.begin(), measuring_rules.end());
    return others;
}

}  // namespace

TEST_CASE("on equal idle hosts no rule that works on request is far behind static") {
    Names rules;
    for (const Kind& kind : strategy_kinds().kinds()) {
        const bool is_on_request = std::ranges::count(kind.parameters, "min_chunk", &Parameter::name) > 0;
        // A random chunk may be a worker's whole share, and come last: it is there to be beaten.
        if (is_on_request && !kind.help.empty() && kind.name != "external" && kind.name != "random-chunk" &&
            !kind.name.ends_with("submatrix"))
            rules.push_back(kind.name);
    }
    REQUIRE(rules.size() > 20);
    rules.emplace_back("static");
    for (const char* cost : {R"("exponential")", R"("1Gf")"}) {
        const std::map<std::string, Seconds> times = mean_times(rules, cost, "}");
        for (const auto& [rule, time] : times) {
            INFO(rule << " with costs of " << cost);
            // Rules that end on a chunk of a quarter or a third of a share can be later by that much.
            const bool ends_coarsely = rule == "fiss" || rule == "viss";
            CHECK(time < (ends_coarsely ? 1.34 : 1.15) * times.at("static"));
        }
    }
}

TEST_CASE("on equal idle hosts measuring does no harm") {
    const std::map<std::string, Seconds> times =
        mean_times(with_measuring_rules({"factoring"}), R"("exponential")", "}");
    for (const auto& [rule, time] : times) {
        INFO(rule);
        CHECK(time < 1.05 * times.at("factoring"));
    }
}

TEST_CASE("on unequal or loaded hosts the rules that measure beat factoring") {
    // Factoring's first chunk is half a share, which takes a host at a fifth of the speed longer than all the rest.
    for (const char* hosts :
         {R"(, "speed": ["0.2Gf", "1Gf"]})",
          R"(}, "load": [{"hosts": ["worker-1", "worker-9"], "kind": "steps", "points": [[0, 0.2]]}])"}) {
        const std::map<std::string, Seconds> times = mean_times(
            with_measuring_rules({"factoring"}), R"({"kind": "gamma", "mean": "100Mf", "deviation": "30Mf"})", hosts);
        for (const char* rule : measuring_rules) {
            INFO(rule << hosts);
            CHECK(times.at(rule) < 0.8 * times.at("factoring"));
        }
    }
}

TEST_CASE("where requests are costly, bold beats both factoring and self-scheduling") {
    // The setting of Hagerup's study: exponential tasks, and half a task's time for each request.
    const std::map<std::string, Seconds> times =
        mean_times({"bold", "factoring", "ss", "static"}, R"("exponential")", R"(, "latency": 0.125})");
    for (const char* other : {"factoring", "ss", "static"}) CHECK(times.at("bold") < times.at(other));
}

}  // namespace loadstone
