#include "sim/scenario/fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace loadstone {
namespace {

struct Work {
    std::string_view kind;  ///< Empty for all the others
    std::string_view name;
    std::string_view strategies;
};

/// In the order of Protocol.
constexpr std::array<Work, 4> works{{
    {"", "independent tasks", "static, work-queue, guided and the others in `loadstone list strategies`"},
    {"tree", "a tree", "scatter, random-allocation, acwn, work-stealing"},
    {"iterative", "iterative work", "equal-split, benchmark-split, polynomial, feedback, multi-round"},
    {"requests", "requests", "central-agent, multicast-discovery, first-reply, supernodes"},
}};

const Work& work_of(Protocol protocol) { return works[static_cast<std::size_t>(protocol)]; }

}  // namespace

Protocol protocol_for(const Value& workload) {
    const Value* const kind = workload.find("kind");
    if (kind == nullptr || !kind->is(Value::Type::text)) return Protocol::master_worker;
    const auto* const work = std::ranges::find(works, kind->text(), &Work::kind);
    return work == works.end() ? Protocol::master_worker : static_cast<Protocol>(work - works.begin());
}

void check_fit(const Strategy& strategy, const Value& settings, Protocol own, Protocol of_scenario) {
    if (own != of_scenario)
        settings["workload"].reject(fmt::format("{} cannot be compared with {}; make two scenarios", work_of(own).name,
                                                work_of(of_scenario).name));
    const Protocol needed = strategy.protocol();
    if (needed == own || (strategy.balances_flat_work && own == Protocol::master_worker)) return;
    const std::string need = needed == Protocol::master_worker
                                 ? "a master and independent tasks"
                                 : fmt::format(R"(a workload of the kind "{}")", work_of(needed).kind);
    settings.reject(fmt::format("{} needs {}{}; for {}, choose from {}", settings["kind"].text(), need,
                                strategy.balances_flat_work ? ", or independent tasks" : "", work_of(own).name,
                                work_of(own).strategies));
}

std::string some_strategy_for(Protocol protocol) {
    const std::string_view names = work_of(protocol).strategies;
    return std::string(names.substr(0, names.find(',')));
}

std::vector<std::string> fields_of(Protocol protocol) {
    switch (protocol) {
        case Protocol::peers: return {"answer"};
        case Protocol::iterative: return {"finish_spread"};
        case Protocol::requests:
            return {"mean_response_time", "mean_search_time", "requests_failed", "timeouts", "discovery_messages"};
        case Protocol::master_worker: break;
    }
    return {};
}

void warn_of_surprises(const Value& strategy, const Value& workload, const Value& scenario, Inputs& inputs) {
    const Value* const weight = strategy.find("history_weight");
    if (weight != nullptr && weight->number() > 0 && !scenario["trial_spacing"].present())
        inputs.warn(weight->place(), R"(it has no effect without "trial_spacing")");
    const Value* const patience = strategy.find("patience");
    if (patience != nullptr && !patience->present() && !scenario["failures"].items().empty())
        inputs.warn(strategy.place(),
                    R"(a thief that asks a dead victim waits for ever; set "patience" for it to ask another)");
    const Value* const forgetting = strategy.find("forgetting");
    if (forgetting != nullptr && forgetting->given() && strategy["update"].text() == "rescale")
        inputs.warn(forgetting->place(), R"(it has no effect without "update": "least-squares")");
    const Value* const rounds = strategy.find("rounds");
    if (rounds == nullptr || rounds->count() == 1 || !workload.valid() || protocol_for(workload) != Protocol::iterative)
        return;
    const std::vector<Value>& cost = workload["cost"].items();
    for (std::size_t power = 2; power < cost.size(); ++power) {
        if (cost[power].number() > 0)
            inputs.warn(strategy.place(),
                        "the cost is not linear, so its smaller shares are less work in all, which flatters it");
    }
}

}  // namespace loadstone
