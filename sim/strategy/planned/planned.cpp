#include "sim/strategy/planned/planned.hpp"

#include <numeric>
#include <utility>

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

Strategy planned_strategy(std::function<Plan(const SchedulerContext&)> make_plan) {
    const auto make_scheduler = [make_plan = std::move(make_plan)](const SchedulerContext& context) {
        return std::make_unique<PlannedScheduler>(make_plan(context));
    };
    return {.make_scheduler = make_scheduler, .plans_ahead = true};
}

std::vector<std::vector<TaskId>> cut_into_shares(const std::vector<TaskId>& tasks,
                                                 const std::vector<std::size_t>& sizes) {
    std::vector<std::vector<TaskId>> shares;
    auto next = tasks.begin();
    for (const std::size_t size : sizes) {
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
