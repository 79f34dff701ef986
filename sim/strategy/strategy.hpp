#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "sim/settings/parameter.hpp"
#include "sim/strategy/balancer.hpp"
#include "sim/strategy/discovery.hpp"
#include "sim/strategy/scheduler.hpp"
#include "sim/strategy/splitter.hpp"
#include "sim/workload/protocol.hpp"

namespace loadstone {

enum class WorkerOrder { listed, fast_first, slow_first };

/// How the shared data reaches the workers that are up at the start.
enum class Distribution { with_first_chunk, broadcast, multicast };

/// A strategy with its settings. It has the part for one Protocol: a master's scheduler, with separate choices on how
/// chunks travel; each PE's balancer; a splitting; or a discovery.
struct Strategy {
    /// The context outlasts the scheduler.
    std::function<std::unique_ptr<Scheduler>(const SchedulerContext&)> make_scheduler{};
    std::size_t prefetch = 0;
    bool streams_results = false;  ///< Each task's result is a message of its own
    bool plans_ahead = false;      ///< Every worker's share is fixed at the start
    bool clairvoyant = false;
    WorkerOrder order = WorkerOrder::listed;
    Distribution distribution = Distribution::with_first_chunk;
    bool keeps_common_input = false;  ///< A worker keeps that of its latest task
    bool replicates = false;
    Seconds reassign_after = never;
    /// In place of all those: it picks the strategy to run, from the workers as listed, before the run begins.
    std::function<Strategy(const SchedulerContext&)> settle{};
    std::vector<Value> command{};  ///< Of the program that makes its decisions, if it has one

    std::function<std::unique_ptr<Balancer>(const PeContext&)> make_balancer{};
    bool balances_flat_work = false;  ///< It takes independent tasks as well as trees

    std::optional<Splitting> splitting{};
    std::optional<Discovery> discovery{};

    [[nodiscard]] Protocol protocol() const;
    [[nodiscard]] bool recovers() const { return replicates || reassign_after != never; }
};

using StrategyKinds = Registry<std::function<Strategy(const Value& settings)>>;

/// Parameters that every kind takes, for a kind that gives them another default.
Parameter order_parameter();
Parameter distribute_parameter(const std::string& fallback);
Parameter replicate_parameter(bool fallback);

/// For the other protocols than master and workers: it leaves out the parameters on how chunks travel.
Kind kind_without_chunks(std::string name, std::string help, std::vector<Parameter> parameters = {});

/// The workers' places in the list, in this order.
std::vector<WorkerId> workers_in_order(const std::vector<WorkerFacts>& workers, WorkerOrder order);

/// Kinds may be added until the first scenario is read.
StrategyKinds& strategy_kinds();
Strategy make_strategy(const Value& settings);

}  // namespace loadstone
