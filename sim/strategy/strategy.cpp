#include "sim/strategy/strategy.hpp"

#include <algorithm>
#include <numeric>

#include "sim/base/text.hpp"
#include "sim/strategy/adaptive/adaptive.hpp"
#include "sim/strategy/discovery/discovery_kinds.hpp"
#include "sim/strategy/external/external.hpp"
#include "sim/strategy/iterative/iterative.hpp"
#include "sim/strategy/matrix/matrix.hpp"
#include "sim/strategy/peers/peers.hpp"
#include "sim/strategy/planned/planned.hpp"
#include "sim/strategy/queue/queue.hpp"

namespace loadstone {

Protocol Strategy::protocol() const {
    if (splitting) return Protocol::iterative;
    if (discovery) return Protocol::requests;
    return make_balancer ? Protocol::peers : Protocol::master_worker;
}

Parameter order_parameter() {
    return {"order", shape::choice({"listed", "fast-first", "slow-first"}), R"("listed")",
            "The order in which workers are numbered and get their first chunks: as in the scenario, or by benchmark "
            "speed."};
}

Parameter distribute_parameter(const std::string& fallback) {
    return {"distribute", shape::choice({"send", "broadcast", "multicast"}), in_quotes(fallback),
            "How the shared data travels: with each worker's first chunk; packed once, and sent to every worker before "
            "any chunk; or likewise, but crossing each link once."};
}

Parameter replicate_parameter(bool fallback) {
    return {"replicate", shape::flag(), fallback ? "true" : "false",
            "When nothing is unassigned, an idle worker gets a copy of an unfinished chunk. The first result wins."};
}

Kind kind_without_chunks(std::string name, std::string help, std::vector<Parameter> parameters) {
    return {std::move(name),
            std::move(help),
            std::move(parameters),
            {"order", "distribute", "replicate", "reassign_after"}};
}

std::vector<WorkerId> workers_in_order(const std::vector<WorkerFacts>& workers, WorkerOrder order) {
    std::vector<WorkerId> places(workers.size());
    std::iota(places.begin(), places.end(), 0);
    const auto speed = [&workers](WorkerId worker) { return workers[worker].benchmark; };
    if (order == WorkerOrder::fast_first) std::ranges::stable_sort(places, std::greater(), speed);
    if (order == WorkerOrder::slow_first) std::ranges::stable_sort(places, std::less(), speed);
    return places;
}

StrategyKinds& strategy_kinds() {
    using namespace shape;
    // The shape of adaptive's candidates only points to the set that is being made.
    static StrategyKinds kinds(
        "strategy",
        {
            static_strategy(),
            cyclic_strategy(),
            fixed_distribution_strategy(),
            self_scheduling_strategy(),
            work_queue_strategy(),
            guided_strategy(),
            trapezoid_strategy(),
            factoring_strategy(),
            weighted_factoring_strategy(),
            fac_strategy(),
            fsc_strategy(),
            mfsc_strategy(),
            tap_strategy(),
            tfss_strategy(),
            fiss_strategy(),
            viss_strategy(),
            pls_strategy(),
            random_chunk_strategy(),
            awf_b_strategy(),
            awf_c_strategy(),
            awf_d_strategy(),
            awf_e_strategy(),
            af_strategy(),
            maf_strategy(),
            nls_strategy(),
            send_strategy(),
            broadcast_strategy(),
            replicate_strategy(),
            submatrix_strategy(),
            cached_submatrix_strategy(),
            adaptive_strategy(&kinds),
            external_strategy(),
            scatter_strategy(),
            random_allocation_strategy(),
            acwn_strategy(),
            work_stealing_strategy(),
            equal_split_strategy(),
            benchmark_split_strategy(),
            polynomial_strategy(),
            feedback_strategy(),
            multi_round_strategy(),
            central_agent_strategy(),
            multicast_discovery_strategy(),
            first_reply_strategy(),
            supernodes_strategy(),
        },
        {order_parameter(),
         distribute_parameter("send"),
         replicate_parameter(false),
         {"reassign_after", positive(Unit::seconds), no_default,
          "A chunk with no result this long after it was sent is handed out again, and a silent worker is polled."},
         {"label", text(), no_default,
          "Its name in the results. By default its kind, with the parameters that tell two of a kind apart."},
         {"workload", any_object(), no_default, "Keys of the workload to set for this strategy alone."}});
    return kinds;
}

Strategy make_strategy(const Value& settings) {
    Strategy strategy = strategy_kinds().build(settings);
    if (strategy.protocol() != Protocol::master_worker || strategy.settle) return strategy;
    if (settings["order"].text() == "fast-first") strategy.order = WorkerOrder::fast_first;
    if (settings["order"].text() == "slow-first") strategy.order = WorkerOrder::slow_first;
    if (settings["distribute"].text() == "broadcast") strategy.distribution = Distribution::broadcast;
    if (settings["distribute"].text() == "multicast") strategy.distribution = Distribution::multicast;
    strategy.replicates = settings["replicate"].flag();
    if (settings["reassign_after"].present()) strategy.reassign_after = settings["reassign_after"].number();
    return strategy;
}

}  // namespace loadstone
