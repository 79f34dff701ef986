#include "sim/protocol/master_worker/worker.hpp"

namespace loadstone {

void WorkerActor::run() {
    has_shared_data_ = context_.workload().shared_bytes == 0;
    if (!self_.up_since_start()) report_no_work(false);
    for (;;) {
        while (held_.empty() || self_.has_mail()) take_message();
        const ChunkId chunk = held_.pop();
        if (held_.size() + awaited_ < prefetch_) ask_for(prefetch_ - held_.size() - awaited_);
        work_on(chunk);
    }
}

void WorkerActor::tell_master(Bytes payload, const TaskMessage& message) {
    latest_sent_ = context_.messenger.send(self_, context_.master(), payload, message);
}

void WorkerActor::ask_for(std::size_t chunks) {
    awaited_ += chunks;
    tell_master(0, {.kind = TaskMessage::Kind::request, .worker = self_.id(), .chunks_wanted = chunks});
}

void WorkerActor::report_no_work(bool answers_poll) {
    awaited_ = 1;
    tell_master(0, {.kind = TaskMessage::Kind::request,
                    .worker = self_.id(),
                    .chunks_wanted = 1,
                    .has_no_work = true,
                    .lacks_shared_data = !has_shared_data_,
                    .answers_poll = answers_poll});
}

void WorkerActor::take_message() {
    const MessageId id = context_.messenger.receive(self_).value();
    const TaskMessage message = context_.messenger.message(id);
    if (message.kind == TaskMessage::Kind::poll) {
        if (held_.empty() && !context_.messenger.crossed(latest_sent_, id)) report_no_work(true);
        return;
    }
    const bool is_chunk = message.kind == TaskMessage::Kind::chunk;
    has_shared_data_ = has_shared_data_ || message.carries_shared_data;
    if (is_chunk && context_.setup.strategy.keeps_common_input) received_.insert(message.subject);
    if (is_chunk && !hold_if_complete(message)) {
        incomplete_.push_back(message);
        context_.lacking_data.insert(message.subject);
    }
    std::erase_if(incomplete_, [this](const TaskMessage& chunk) { return hold_if_complete(chunk); });
}

bool WorkerActor::hold_if_complete(const TaskMessage& chunk) {
    if (!has_shared_data_ || (chunk.relies_on != no_chunk && !received_.contains(chunk.relies_on))) return false;
    context_.lacking_data.erase(chunk.subject);
    held_.push(chunk.subject);
    prefetch_ = chunk.chunks_wanted;
    if (awaited_ > 0) --awaited_;
    return true;
}

void WorkerActor::work_on(ChunkId chunk) {
    const std::size_t tasks = context_.timeline.chunks[chunk].tasks.size();
    const std::size_t per_result = context_.setup.strategy.streams_results ? 1 : tasks;
    for (std::size_t done = 0; done < tasks; done += per_result)
        compute_and_reply({chunk, done, per_result, 0, context_.simulation.now()}, done + per_result == tasks);
}

void WorkerActor::compute_and_reply(Computation part, bool is_last) {
    Bytes output = 0;
    for (const TaskId task : context_.timeline.tasks_of(part)) {
        part.flops += context_.workload().tasks[task].flops;
        output += context_.workload().tasks[task].output_bytes;
    }
    TaskMessage result{.kind = TaskMessage::Kind::result, .worker = self_.id(), .ends_chunk = is_last};
    result.subject = context_.compute(self_, part);
    if (is_last && prefetch_ == 0) result.chunks_wanted = 1;
    tell_master(output, result);
}

}  // namespace loadstone
