#include "sim/protocol/master_worker/dispatch.hpp"

#include <utility>

namespace loadstone {

void Dispatch::distribute(Actor& self, const std::vector<WorkerId>& workers) {
    const Distribution distribution = context_.setup.strategy.distribution;
    const Bytes size = context_.workload().shared_bytes;
    if (distribution == Distribution::with_first_chunk || size == 0 || workers.empty()) return;
    for (const WorkerId worker : workers) holdings_[worker].shared_data = true;
    if (distribution == Distribution::multicast)
        context_.timeline.multicast_copies += size * static_cast<double>(workers.size() - 1);
    context_.messenger.send_to_all(self, workers, size, distribution == Distribution::multicast, [](WorkerId worker) {
        return TaskMessage{.kind = TaskMessage::Kind::shared_data, .worker = worker, .carries_shared_data = true};
    });
}

MessageId Dispatch::send_chunk(Actor& self, WorkerId worker, std::vector<TaskId> tasks, bool is_copy) {
    TaskMessage message{.kind = TaskMessage::Kind::chunk,
                    .worker = worker,
                    .subject = context_.timeline.chunks.size(),
                    .chunks_wanted = prefetch_,
                    .carries_shared_data = !std::exchange(holdings_[worker].shared_data, true)};
    holdings_[worker].latest_chunk = message.subject;
    Bytes payload = message.carries_shared_data ? context_.workload().shared_bytes : 0;
    for (const TaskId task : tasks) payload += context_.workload().tasks.at(task).input_bytes;
    if (context_.setup.strategy.keeps_common_input) payload -= reuse_common_input(tasks, message);
    context_.timeline.chunks.push_back(
        {.worker = worker, .tasks = std::move(tasks), .assigned = context_.simulation.now(), .is_copy = is_copy});
    return context_.messenger.send(self, worker, payload, message);
}

Bytes Dispatch::reuse_common_input(const std::vector<TaskId>& tasks, TaskMessage& chunk) {
    const CommonInputs& inputs = context_.workload().common_inputs;
    Holding& holding = holdings_[chunk.worker];
    if (holding.common_input == inputs.of(tasks.front())) chunk.relies_on = holding.carrier;
    Bytes reused = 0;
    for (const TaskId task : tasks) {
        if (std::exchange(holding.common_input, inputs.of(task)) == inputs.of(task)) {
            reused += inputs.bytes.at(inputs.of(task));
        } else {
            holding.carrier = chunk.subject;
        }
    }
    return reused;
}

void Dispatch::heard(const TaskMessage& message) {
    if (!message.has_no_work) return;
    Holding& holding = holdings_[message.worker];
    holding.common_input.reset();
    if (message.lacks_shared_data) holding.shared_data = false;
}

}  // namespace loadstone
