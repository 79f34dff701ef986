#include "protocol/peers/pe.hpp"

#include <algorithm>

namespace loadstone {

Pe::Pe(PeerStage& stage, PeerReferee& referee, Actor& self)
    : stage_(stage),
      referee_(referee),
      self_(self),
      balancer_(stage.setup.strategy.make_balancer(
          {self.id(), stage.workers(),
           stage.setup.trial.with("strategy").with(stage.setup.setting.roles.workers[self.id()].name)})),
      has_shared_data_(stage.workload().shared_bytes == 0),
      awaits_share_(stage.tree() == nullptr && self.up_since_start()) {}

void Pe::run() {
    if (self_.id() == stage_.starter()) spawn(stage_.tree()->roots.front(), stage_.tree()->roots.front());
    for (;;) {
        while (self_.has_mail()) handle(stage_.post.receive(self_).value());
        Seconds deadline = never;
        if (!awaits_share_) deadline = balancer_->act(*this);
        if (!queue_.empty()) {
            run_newest();
        } else if (const std::optional<MessageId> id = stage_.post.receive(self_, deadline)) {
            handle(*id);
        }
    }
}

void Pe::handle(MessageId id) {
    using Sort = PeerMessage::Kind;
    const PeerMessage message = stage_.post.message(id);
    const ActorId from = stage_.timeline.transfers[id].from;
    if (message.kind != Sort::share) balancer_->heard(from, message.load);
    switch (message.kind) {
        case Sort::status: return;
        case Sort::placed: return place(stage_.tasks_in(message).front(), message.hops);
        case Sort::steal_request:
            return send_oldest(from, {Sort::loot, message.lacks_shared_data}, balancer_->tasks_for_thief(*this));
        case Sort::reply: {
            const TaskId task = stage_.tasks_in(message).front();
            if (const std::optional<double> whole = take_reply(task, message.value))
                reply(stage_.origins[task].parent, *whole);
            return;
        }
        case Sort::share: awaits_share_ = false; break;
        case Sort::handed_over:
        case Sort::loot: break;
    }
    if (message.count > 0 && !std::exchange(has_shared_data_, true))
        referee_.memory_taken(self_.id(), stage_.workload().shared_bytes);
    for (const TaskId task : stage_.tasks_in(message)) enqueue(task);
    if (message.kind == Sort::loot) balancer_->answered(*this, from);
}

void Pe::send(ActorId to, PeerMessage message, std::span<const TaskId> tasks) {
    message.load = static_cast<std::uint32_t>(load());
    if (to < stage_.workers()) balancer_->told(to, load());
    stage_.send(self_, to, message, tasks);
}

void Pe::send_oldest(PeId to, PeerMessage message, std::size_t count) {
    std::vector<TaskId> tasks;
    for (; tasks.size() < count; queue_.pop_front()) {
        tasks.push_back(queue_.front().task);
        referee_.memory_taken(self_.id(), -memory_for(tasks.back()));
    }
    send(to, message, tasks);
}

Bytes Pe::memory_for(TaskId task) const { return stage_.workload().tasks[task].input_bytes; }

void Pe::enqueue(TaskId task) {
    queue_.push_back({task, now()});
    referee_.memory_taken(self_.id(), memory_for(task));
}

void Pe::spawn(TaskId task, TaskId parent) {
    stage_.origins[task] = {self_.id(), parent};
    referee_.holds(self_.id(), task);
    place(task, 0);
}

void Pe::place(TaskId task, std::uint32_t hops) {
    const PeId to = balancer_->place(*this, hops);
    if (to == self_.id()) return enqueue(task);
    send(to, {.kind = PeerMessage::Kind::placed, .hops = hops + 1}, {&task, 1});
}

void Pe::run_newest() {
    const auto [task, since] = queue_.back();
    queue_.pop_back();
    const Bytes output = stage_.workload().tasks[task].output_bytes;
    referee_.memory_taken(self_.id(), output);
    stage_.post.spend(self_, stage_.workload().overhead_flops);
    stage_.compute(self_, referee_.task_begins(self_.id(), task, since));
    referee_.memory_taken(self_.id(), -memory_for(task) - output);
    if (stage_.tree() == nullptr) return reply(task, 0);

    referee_.task_counts(task);
    const TaskTree::Node& node = stage_.tree()->nodes[task];
    if (node.children == 0) return reply(task, node.value);
    joins_.emplace(task, Join{std::vector<double>(node.children), node.children});
    for (TaskId child = node.first_child; child < node.first_child + node.children; ++child) spawn(child, task);
}

/// A loop, since a chain of parents on one PE may be longer than a stack is deep.
void Pe::reply(TaskId task, double value) {
    for (; stage_.origins[task].replies_to == self_.id(); task = stage_.origins[task].parent) {
        const std::optional<double> whole = take_reply(task, value);
        if (!whole) return;
        value = *whole;
    }
    send(stage_.origins[task].replies_to, {.kind = PeerMessage::Kind::reply, .value = value}, {&task, 1});
}

std::optional<double> Pe::take_reply(TaskId task, double value) {
    referee_.reply_taken(task);
    const TaskId parent = stage_.origins[task].parent;
    if (parent == task) {
        end_round(value);
        return std::nullopt;
    }
    const TaskTree& tree = *stage_.tree();
    const auto join = joins_.find(parent);
    join->second.replies[task - tree.nodes[parent].first_child] = value;
    if (--join->second.due > 0) return std::nullopt;
    double whole = tree.nodes[parent].value;
    for (const double part : join->second.replies)
        whole = tree.combine == TaskTree::Combine::sum ? whole + part : std::min(whole, part);
    joins_.erase(join);
    return whole;
}

void Pe::end_round(double reply) {
    round_replies_.push_back(reply);
    const TaskTree& tree = *stage_.tree();
    if (round_replies_.size() == tree.roots.size()) return referee_.finish_with(tree.answer(round_replies_));
    spawn(tree.roots[round_replies_.size()], tree.roots[round_replies_.size()]);
}

}  // namespace loadstone
