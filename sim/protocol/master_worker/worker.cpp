#include "protocol/master_worker/worker.hpp"

namespace loadstone {

void WorkerLife::run() {
    has_shared_data_ = stage_.workload().shared_bytes == 0;
    if (!self_.up_since_start()) report_no_work(false);
    for (;;) {
        while (held_.empty() || self_.has_mail()) take_message();
        const ChunkId chunk = held_.pop();
        if (held_.size() + awaited_ < prefetch_) ask_for(prefetch_ - held_.size() - awaited_);
        work_on(chunk);
    }
}

void WorkerLife::tell_master(Bytes payload, const Message& message) {
    latest_sent_ = stage_.post.send(self_, stage_.master(), payload, message);
}

void WorkerLife::ask_for(std::size_t chunks) {
    awaited_ += chunks;
    tell_master(0, {.kind = Message::Kind::request, .worker = self_.id(), .chunks_wanted = chunks});
}

void WorkerLife::report_no_work(bool answers_poll) {
    awaited_ = 1;
    tell_master(0, {.kind = Message::Kind::request,
                    .worker = self_.id(),
                    .chunks_wanted = 1,
                    .has_no_work = true,
                    .lacks_shared_data = !has_shared_data_,
                    .answers_poll = answers_poll});
}

void WorkerLife::take_message() {
    const MessageId id = stage_.post.receive(self_).value();
    const Message message = stage_.post.message(id);
    if (message.kind == Message::Kind::poll) {
        if (held_.empty() && !stage_.post.crossed(latest_sent_, id)) report_no_work(true);
        return;
    }
    const bool is_chunk = message.kind == Message::Kind::chunk;
    has_shared_data_ = has_shared_data_ || message.carries_shared_data;
    if (is_chunk && stage_.setup.strategy.keeps_common_input) received_.insert(message.subject);
    if (is_chunk && !hold_if_complete(message)) {
        incomplete_.push_back(message);
        stage_.lacking_data.insert(message.subject);
    }
    std::erase_if(incomplete_, [this](const Message& chunk) { return hold_if_complete(chunk); });
}

bool WorkerLife::hold_if_complete(const Message& chunk) {
    if (!has_shared_data_ || (chunk.relies_on != no_chunk && !received_.contains(chunk.relies_on))) return false;
    stage_.lacking_data.erase(chunk.subject);
    held_.push(chunk.subject);
    prefetch_ = chunk.chunks_wanted;
    if (awaited_ > 0) --awaited_;
    return true;
}

void WorkerLife::work_on(ChunkId chunk) {
    const std::size_t tasks = stage_.timeline.chunks[chunk].tasks.size();
    const std::size_t per_result = stage_.setup.strategy.streams_results ? 1 : tasks;
    for (std::size_t done = 0; done < tasks; done += per_result)
        compute_and_reply({chunk, done, per_result, 0, stage_.simulation.now()}, done + per_result == tasks);
}

void WorkerLife::compute_and_reply(Computation part, bool is_last) {
    Bytes output = 0;
    for (const TaskId task : stage_.timeline.tasks_of(part)) {
        part.flops += stage_.workload().tasks[task].flops;
        output += stage_.workload().tasks[task].output_bytes;
    }
    Message result{.kind = Message::Kind::result, .worker = self_.id(), .ends_chunk = is_last};
    result.subject = stage_.compute(self_, part);
    if (is_last && prefetch_ == 0) result.chunks_wanted = 1;
    tell_master(output, result);
}

}  // namespace loadstone
