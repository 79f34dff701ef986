#include "sim/families/iterative/family.hpp"

#include "sim/families/iterative/actors/simulate.hpp"
#include "sim/families/iterative/details.hpp"
#include "sim/families/iterative/figures.hpp"
#include "sim/families/iterative/report.hpp"
#include "sim/families/iterative/strategies/kinds.hpp"
#include "sim/families/iterative/summary.hpp"
#include "sim/families/iterative/workload.hpp"

namespace loadstone {

namespace {

void warn_of_splitting(const Value& strategy, const Value& workload, const Value& /*scenario*/, Inputs& inputs) {
    const Value* const forgetting = strategy.find("forgetting");
    if (forgetting != nullptr && forgetting->given() && strategy["update"].text() == "rescale")
        inputs.warn(forgetting->place(), R"(it has no effect without "update": "least-squares")");
    const Value* const rounds = strategy.find("rounds");
    if (rounds == nullptr || rounds->count() == 1 || !workload.valid() || workload["kind"].text() != "iterative")
        return;
    const std::vector<Value>& cost = workload["cost"].items();
    for (std::size_t power = 2; power < cost.size(); ++power) {
        if (cost[power].number() > 0)
            inputs.warn(strategy.place(),
                        "the cost is not linear, so its smaller shares are less work in all, which flatters it");
    }
}

}  // namespace

WorkFamily iterative_family() {
    return {
        .name = std::string(iterative_family_name),
        .noun = "iterative work",
        .workloads = {iterative_workload()},
        .strategies = {equal_split_kind(), benchmark_split_kind(), polynomial_kind(), feedback_kind(),
                       multi_round_kind()},
        .simulate = run_iterative,
        .warn = warn_of_splitting,
        .figures = {&figure::finish_spread},
        .measure = measure_iterations,
        .lower_bound = iterative_lower_bound,
        .pack_details = pack_iterations,
        .details_json = iterations_json,
        .exports = {{"iterations", ".iterations.csv", iterations_csv}},
        .study_fields = iteration_fields(),
        .study_keys = {iterations_study_key()},
        .summarise = summarise_iterative,
        .accepts = has_sound_iterations,
        .point_charts = iteration_charts,
        .explain_excess = explain_waiting_clients,
    };
}

}  // namespace loadstone
