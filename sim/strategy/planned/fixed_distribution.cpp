#include "base/division.hpp"
#include "strategy/forecasting.hpp"
#include "strategy/planned/planned.hpp"

namespace loadstone {
namespace {

/// Fixed distribution (Shao, Wolski and Berman, 1998, §3.1).
Plan shares_by_speed(const Situation& situation, const Forecasting& forecasting, bool shuffle) {
    const std::vector<double> available = forecasting.availabilities(situation);
    const std::vector<double> speeds = expected_speeds(situation, available);
    std::vector<TaskId> tasks = all_tasks(situation);
    if (shuffle) RandomStream(situation.random.with("shuffle")).shuffle(tasks);
    return {cut_into_shares(tasks, apportion(tasks.size(), speeds)), available};  // Equation 6
}

Strategy make_fixed_distribution(const Value& settings) {
    const Forecasting forecasting(settings);
    Strategy strategy =
        planned_strategy([forecasting, shuffle = settings["shuffle"].flag()](const Situation& situation) {
            return shares_by_speed(situation, forecasting, shuffle);
        });
    strategy.streams_results = true;
    strategy.clairvoyant = forecasting.needs_oracle();
    return strategy;
}

}  // namespace

StrategyKinds::Entry fixed_distribution_strategy() {
    std::vector<Parameter> parameters = Forecasting::parameters();
    parameters.push_back({"shuffle", shape::flag(), "true", "Draw the shares from a shuffled list of the tasks."});
    return {
        {"fixed-distribution",
         "Task counts in proportion to benchmark × forecast availability. Each task's result returns as it is done.",
         parameters},
        make_fixed_distribution};
}

}  // namespace loadstone
