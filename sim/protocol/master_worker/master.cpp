#include "protocol/master_worker/master.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/master_worker/briefing.hpp"

namespace loadstone {

Master::Master(TaskStage& stage)
    : stage_(stage),
      sensors_(
          stage.setup.setting.conditions, [&stage] { return stage.simulation.now(); }, stage.setup.earlier_trials),
      dispatch_(stage),
      in_order_(ordered_workers(stage.setup.setting, stage.setup.strategy.order)),
      situation_(situation_for(stage.setup, sensors_, in_order_)),
      rank_(stage.workers()),
      is_assigned_(stage.workload().tasks.size()),
      done_(stage.workload().tasks.size()),
      tasks_due_(stage.workload().tasks.size()) {
    for (WorkerId rank = 0; rank < stage.workers(); ++rank) rank_[in_order_[rank]] = rank;
}

void Master::start_scheduler() {
    const RunSetup& setup = stage_.setup;
    scheduler_ = setup.strategy.make_scheduler(situation_);

    stage_.timeline.planned_ahead = setup.strategy.plans_ahead;
    const std::vector<double> forecasts = scheduler_->forecasts();
    for (WorkerId worker = 0; worker < forecasts.size(); ++worker)
        stage_.timeline.forecasts.push_back(forecasts[rank_[worker]]);
}

/// Users write strategies too.
std::vector<TaskId> Master::fresh_tasks(WorkerId worker) {
    std::vector<TaskId> tasks = scheduler_->next_chunk(rank_[worker]);
    for (const TaskId task : tasks) {
        if (task >= is_assigned_.size())
            throw StrategyError(
                fmt::format("the strategy assigned task {}, but the last is {}", task, is_assigned_.size() - 1));
        if (is_assigned_[task]) throw StrategyError(fmt::format("the strategy assigned task {} twice", task));
        is_assigned_[task] = true;
    }
    dispatch_.set_prefetch(scheduler_->prefetch().value_or(stage_.setup.strategy.prefetch));
    return tasks;
}

void Master::dismiss_scheduler() {
    if (!scheduler_) return;
    stage_.timeline.choices = scheduler_->choices();
    scheduler_->finish();
}

bool Master::has_work_for(WorkerId worker) const { return scheduler_ && scheduler_->has_work_for(rank_[worker]); }

bool Master::is_up_at_start(WorkerId worker) const { return stage_.setup.setting.is_up_at_start(worker); }

void Master::run(Actor& self) {
    start_scheduler();
    std::vector<WorkerId> up = in_order_;
    std::erase_if(up, [this](WorkerId worker) { return !is_up_at_start(worker); });
    dispatch_.distribute(self, up);
    serve(self);
}

void Master::serve(Actor& self) {
    for (const WorkerId worker : in_order_) {
        if (is_up_at_start(worker)) hand_out_chunk(self, worker);
    }
    while (!is_finished()) {
        const Message message = stage_.post.message(stage_.post.receive(self).value());
        if (message.kind == Message::Kind::result) {
            take_result(self, message.subject);
            // It asks for one chunk in its place, which a worker that was sent two across a failure already has.
            if (stage_.timeline.computations[message.subject].chunk != dispatch_.latest_chunk(message.worker)) continue;
        }
        dispatch_.heard(message);
        for (std::size_t sent = 0; sent < message.chunks_wanted; ++sent) {
            if (!hand_out_chunk(self, message.worker)) break;
        }
    }
}

bool Master::hand_out_chunk(Actor& self, WorkerId worker) {
    std::vector<TaskId> tasks = fresh_tasks(worker);
    if (tasks.empty()) return false;
    dispatch_.send_chunk(self, worker, std::move(tasks), false);
    return true;
}

bool Master::take_result(Actor& self, std::size_t computation) {
    Timeline& timeline = stage_.timeline;
    const Computation result = timeline.computations[computation];
    const std::span<const TaskId> tasks = timeline.tasks_of(result);
    scheduler_->learn({rank_[timeline.chunks[result.chunk].worker], result.tasks, result.end - result.start,
                       stage_.simulation.now() - timeline.chunks[result.chunk].assigned});
    // Copies give the same tasks in one result as the chunk that they copy.
    if (done_[tasks.front()]) return false;

    Bytes output = 0;
    for (const TaskId task : tasks) output += stage_.workload().tasks[task].output_bytes;
    stage_.post.spend(self, output * stage_.workload().merge_flops_per_byte);
    for (const TaskId task : tasks) done_[task] = true;
    tasks_due_ -= tasks.size();
    timeline.computations[computation].used = true;
    tasks_used_.resize(timeline.chunks.size());
    Chunk& chunk = timeline.chunks[result.chunk];
    tasks_used_[result.chunk] += tasks.size();
    if (tasks_used_[result.chunk] == chunk.tasks.size()) chunk.outcome = Outcome::used;
    return true;
}

}  // namespace loadstone
