#include "sim/families/tasks/strategies/planned/plan.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "sim/strategy/checks.hpp"

namespace loadstone {
namespace {

class PlannedScheduler final : public Scheduler {
public:
    explicit PlannedScheduler(Plan plan) : plan_(std::move(plan)) {}

    std::vector<TaskId> next_chunk(WorkerId asker) override { return std::exchange(plan_.shares[asker], {}); }
    [[nodiscard]] bool has_work_for(WorkerId worker) const override { return !plan_.shares[worker].empty(); }
    [[nodiscard]] std::vector<double> forecasts() const override { return plan_.forecasts; }

private:
    Plan plan_;
};

}  // namespace

MasterStrategy from_plan(std::function<Plan(const SchedulerContext&)> make_plan) {
    const auto make_scheduler = [make_plan = std::move(make_plan)](const SchedulerContext& context) {
        Plan plan = make_plan(context);
        check_one_for_each(plan.shares.size(), "shares", context.workers.size(), "workers");
        return std::make_unique<PlannedScheduler>(std::move(plan));
    };
    return {.make_scheduler = make_scheduler, .plans_ahead = true};
}

std::vector<std::vector<TaskId>> cut_into_shares(const std::vector<TaskId>& tasks,
                                                 const std::vector<std::size_t>& sizes) {
    std::vector<std::vector<TaskId>> shares;
    auto next = tasks.begin();
    for (const std::size_t size : sizes) {
        if (size > static_cast<std::size_t>(tasks.end() - next))
            throw StrategyError(fmt::format("the strategy's shares add up to more than the {} tasks", tasks.size()));
        const auto end = next + static_cast<std::ptrdiff_t>(size);
        shares.emplace_back(next, end);
        next = end;
    }
    return shares;
}

std::vector<TaskId> all_tasks(const SchedulerContext& context) {
    std::vector<TaskId> tasks(context.tasks);
    std::iota(tasks.begin(), tasks.end(), 0);
    return tasks;
}

}  // namespace loadstone
