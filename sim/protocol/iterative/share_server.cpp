#include "sim/protocol/iterative/share_server.hpp"

#include <algorithm>
#include <utility>

namespace loadstone {
namespace {

/// Takes them off the end of `reversed`, whose last range is the first.
std::vector<TaskRange> take_items(std::vector<TaskRange>& reversed, std::size_t items) {
    std::vector<TaskRange> taken;
    while (items > 0) {
        TaskRange& next = reversed.back();
        const auto count = static_cast<TaskId>(std::min<std::size_t>(items, next.count));
        taken.push_back({next.first, count});
        items -= count;
        next = {next.first + count, next.count - count};
        if (next.count == 0) reversed.pop_back();
    }
    return taken;
}

}  // namespace

ShareServer::ShareServer(ShareRun& context, ChunkMonitor& monitor, Actor& self)
    : context_(context),
      monitor_(monitor),
      self_(self),
      splitter_(context.splitting().make_splitter({context.workers(), model_degree(context)})),
      clients_(context, self, *splitter_) {}

void ShareServer::run() {
    const std::size_t items = context_.load().items;
    const std::size_t rounds = std::min(context_.splitting().rounds, items);
    for (std::size_t iteration = 0; iteration < context_.workload().tasks.size(); ++iteration) {
        // The first includes the probes that the pool has already sent.
        context_.timeline.iterations.push_back({iteration == 0 ? 0 : context_.simulation.now()});
        for (std::size_t round = 0; round < rounds; ++round) {
            const std::size_t first = items * round / rounds;
            run_round({static_cast<TaskId>(iteration * items + first),
                       static_cast<TaskId>(items * (round + 1) / rounds - first)});
        }
        context_.timeline.iterations.back().end = context_.simulation.now();
    }
}

void ShareServer::run_round(TaskRange items) {
    while (!clients_.has_ready() || self_.has_mail()) wait(never);
    pass_.number = 0;
    hand_out({items});
    for (collect(); !open_.empty(); collect()) {
        std::vector<TaskRange> lost;
        for (const ChunkId chunk : std::exchange(open_, {}))
            std::ranges::copy(context_.timeline.chunks[chunk].ranges, std::back_inserter(lost));
        ++pass_.number;
        hand_out(std::move(lost));
    }
}

void ShareServer::hand_out(std::vector<TaskRange> ranges) {
    std::size_t items = 0;
    for (const TaskRange& range : ranges) items += range.count;
    const std::vector<WorkerId> clients = clients_.ready();
    const std::vector<std::size_t> shares = splitter_->split(items, clients);
    const bool is_planned = pass_.number == 0;
    std::ranges::reverse(ranges);

    // With no length at all, a share would be given up in the instant of its result.
    constexpr Seconds shortest = 1e-3;
    pass_ = {pass_.number, context_.simulation.now(), shortest};
    std::optional<Seconds> predicted;
    for (std::size_t i = 0; i < clients.size(); ++i) {
        if (shares[i] == 0) continue;
        pass_.length = std::max(pass_.length, clients_.expected_time(clients[i], shares[i]));
        predicted = std::max(predicted, splitter_->predict(clients[i], shares[i]));
        std::vector<Chunk>& chunks = context_.timeline.chunks;
        open_.insert(chunks.size());
        chunks.push_back({.worker = clients[i],
                          .tasks = {},
                          .assigned = pass_.start,
                          .is_copy = !is_planned,
                          .ranges = take_items(ranges, shares[i])});
        clients_.send_share(clients[i], chunks.size() - 1, shares[i]);
    }
    if (!is_planned) return;
    clients_.set_patience(timeout());
    std::optional<Seconds>& of_iteration = context_.timeline.iterations.back().predicted;
    if (predicted) of_iteration = of_iteration.value_or(0) + *predicted;
    for (std::size_t i = 0; i < clients.size(); ++i) {
        if (shares[i] == 0) clients_.pass_over(clients[i]);
    }
}

/// It grows from pass to pass, so that even one that is too short lets the round end.
Seconds ShareServer::timeout() const {
    const Splitting& splitting = context_.splitting();
    return splitting.timeout.value_or(splitting.timeout_factor * pass_.length) * static_cast<double>(pass_.number + 1);
}

/// Returns when the round is done, or some shares are given up and a client is there to take them.
void ShareServer::collect() {
    while (!open_.empty()) {
        const Seconds deadline = pass_.start + timeout();
        const bool is_late = is_due(deadline, context_.simulation.now());
        if (is_late && !self_.has_mail()) clients_.poll_workers();
        if ((is_late || clients_.working() == 0) && clients_.has_ready() && !self_.has_mail()) return clients_.give_up_shares();
        if (is_late) {
            wait(never);
        } else {
            wait(deadline);
        }
    }
}

void ShareServer::wait(Seconds deadline) {
    const std::optional<ShareMessage> result = clients_.wait(deadline);
    if (!result) return;
    const Chunk& chunk = context_.timeline.chunks[result->chunk];
    const Seconds took = context_.simulation.now() - chunk.assigned;
    // A share that is done again is small, and would teach more of latency than of speed.
    if (!chunk.is_copy) clients_.learn(result->client, {result->items, took});
    if (open_.erase(result->chunk) == 0) return;
    monitor_.use(result->computation);
    pass_.length = std::max(pass_.length, took);
}

}  // namespace loadstone
