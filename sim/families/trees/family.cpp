#include "sim/families/trees/family.hpp"

#include "sim/families/tasks/family.hpp"
#include "sim/families/trees/actors/simulate.hpp"
#include "sim/families/trees/figures.hpp"
#include "sim/families/trees/report.hpp"
#include "sim/families/trees/strategies/kinds.hpp"
#include "sim/families/trees/workloads/tree_workload.hpp"

namespace loadstone {

namespace {

StrategyTraits balancing_traits(const std::any& strategy) {
    return {.also_runs = std::any_cast<const Balancing&>(strategy).takes_independent_tasks ? tasks_family_name : "",
            .workers_talk = true};
}

void warn_of_dead_victims(const Value& strategy, const Value& /*workload*/, const Value& scenario, Inputs& inputs) {
    const Value* const patience = strategy.find("patience");
    if (patience != nullptr && !patience->present() && !scenario["failures"].items().empty())
        inputs.warn(strategy.place(),
                    R"(a thief that asks a dead victim waits for ever; set "patience" for it to ask another)");
}

}  // namespace

WorkFamily trees_family() {
    return {
        .name = std::string(trees_family_name),
        .noun = "a tree",
        .workloads = {tree_workload()},
        .strategies = {scatter_kind(), random_allocation_kind(), acwn_kind(), work_stealing_kind()},
        .simulate = run_peers,
        .without_master = "PEs",
        .traits = balancing_traits,
        .warn = warn_of_dead_victims,
        .figures = {&figure::answer},
        .measure = measure_tree,
        .lower_bound = tree_lower_bound,
        .search = {.timeout_keys = {"patience"}},
        .point_charts = tree_charts,
        .sweep_charts = tree_sweep_charts,
        .remark = remark_on_answer,
        .caution = caution_on_small_lead,
        .explain_excess = explain_waiting_pes,
    };
}

}  // namespace loadstone
