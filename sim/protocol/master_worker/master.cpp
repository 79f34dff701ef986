#include "sim/protocol/master_worker/master.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/protocol/master_worker/scheduler_context.hpp"

namespace loadstone {

Master::Master(TaskRun& context)
    : context_(context),
      sensors_(
          context.setup.environment.conditions, [&context] { return context.simulation.now(); }, context.setup.earlier_trials),
      dispatch_(context),
      in_order_(ordered_workers(context.setup.environment, context.setup.strategy.order)),
      scheduler_context_(scheduler_context(context.setup, sensors_, in_order_)),
      rank_(context.workers()),
      is_assigned_(context.workload().tasks.size()),
      done_(context.workload().tasks.size()),
      tasks_due_(context.workload().tasks.size()) {
    for (WorkerId rank = 0; rank < context.workers(); ++rank) rank_[in_order_[rank]] = rank;
}

void Master::start_scheduler() {
    const RunSetup& setup = context_.setup;
    scheduler_ = setup.strategy.make_scheduler(scheduler_context_);

    context_.timeline.planned_ahead = setup.strategy.plans_ahead;
    const std::vector<double> forecasts = scheduler_->forecasts();
    for (WorkerId worker = 0; worker < forecasts.size(); ++worker)
        context_.timeline.forecasts.push_back(forecasts[rank_[worker]]);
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
    dispatch_.set_prefetch(scheduler_->prefetch().value_or(context_.setup.strategy.prefetch));
    return tasks;
}

void Master::dismiss_scheduler() {
    if (!scheduler_) return;
    context_.timeline.choices = scheduler_->choices();
    scheduler_->finish();
}

bool Master::has_work_for(WorkerId worker) const { return scheduler_ && scheduler_->has_work_for(rank_[worker]); }

bool Master::is_up_at_start(WorkerId worker) const { return context_.setup.environment.is_up_at_start(worker); }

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
        const TaskMessage message = context_.messenger.message(context_.messenger.receive(self).value());
        if (message.kind == TaskMessage::Kind::result) {
            take_result(self, message.subject);
            // It asks for one chunk in its place, which a worker that was sent two across a failure already has.
            if (context_.timeline.computations[message.subject].chunk != dispatch_.latest_chunk(message.worker)) continue;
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
    Timeline& timeline = context_.timeline;
    const Computation result = timeline.computations[computation];
    const std::span<const TaskId> tasks = timeline.tasks_of(result);
    scheduler_->learn({rank_[timeline.chunks[result.chunk].worker], result.tasks, result.end - result.start,
                       context_.simulation.now() - timeline.chunks[result.chunk].assigned});
    // Copies give the same tasks in one result as the chunk that they copy.
    if (done_[tasks.front()]) return false;

    Bytes output = 0;
    for (const TaskId task : tasks) output += context_.workload().tasks[task].output_bytes;
    context_.messenger.spend(self, output * context_.workload().merge_flops_per_byte);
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
