#include "protocol/iterative/pool.hpp"

#include <algorithm>

namespace loadstone {
namespace {

/// Evenly spaced, one more than the polynomial has coefficients, and all different if the load is large enough.
std::vector<std::size_t> probe_sizes(const ShareStage& stage) {
    const std::size_t count = model_degree(stage) + 2;
    const std::size_t items = stage.load().items;
    const std::size_t largest =
        stage.splitting().benchmark_items.value_or(std::min(items, std::max(items / 50, count)));
    std::vector<std::size_t> sizes;
    for (std::size_t probe = 1; probe <= count; ++probe) {
        const std::size_t size = (largest * probe + count - 1) / count;
        if (sizes.empty() || sizes.back() != size) sizes.push_back(size);
    }
    return sizes;
}

/// What a probe took just before the run, alone on the network; `never` if it could not have ended.
Seconds earlier_probe_time(const ShareStage& stage, WorkerId client, std::size_t items) {
    const RunSetup& setup = stage.setup;
    const Setting& setting = setup.setting;
    const HostId home = setting.roles.master;
    const HostId away = setting.host_of(client);
    if (setting.conditions_of(client).capacity().at(0) == 0) return never;
    for (const std::size_t id : setup.platform.links_between(home, away)) {
        const auto link = setting.conditions.links.find(id);
        if (link != setting.conditions.links.end() && link->second.up.times(link->second.bandwidth).at(0) == 0)
            return never;
    }
    const auto time_on = [&setting](HostId host, Flops flops) {
        return flops == 0 ? 0
                          : flops / (setting.inventory.hosts[host].speed * setting.conditions.hosts.at(host).cpu.at(0));
    };
    const MessageCosts& costs = setup.messages;
    const Flops handling = costs.cpu_cost(stage.input_of(items)) + costs.cpu_cost(stage.output_of(items));
    return setup.platform.transfer_time(home, away, stage.input_of(items) + costs.header_bytes) +
           time_on(away, stage.cost_of(items) + handling) + time_on(home, handling) +
           setup.platform.transfer_time(away, home, stage.output_of(items) + costs.header_bytes);
}

}  // namespace

std::size_t model_degree(const ShareStage& stage) {
    return stage.splitting().degree.value_or(std::max<std::size_t>(stage.load().cost.size() - 1, 1));
}

Pool::Pool(ShareStage& stage, Actor& self, Splitter& splitter)
    : stage_(stage),
      self_(self),
      splitter_(splitter),
      degree_(model_degree(stage)),
      probe_sizes_(probe_sizes(stage)),
      clients_(stage.workers()) {
    std::vector<WorkerId> untimed;
    for (WorkerId client = 0; client < stage.workers(); ++client) {
        std::vector<Timing>& benchmark = clients_[client].benchmark;
        for (const std::size_t items : probe_sizes_)
            benchmark.push_back({items, earlier_probe_time(stage, client, items)});
        if (benchmark.back().time != never) {
            continue_benchmark(client);
        } else {
            untimed.push_back(client);
        }
    }
    for (const WorkerId client : untimed) {
        clients_[client].benchmark.clear();
        set_state(client, State::silent);
        if (stage.setup.setting.is_up_at_start(client)) begin_benchmark(client);
    }
}

std::vector<WorkerId> Pool::ready() const {
    std::vector<WorkerId> found;
    for (WorkerId client = 0; client < clients_.size(); ++client) {
        if (clients_[client].state == State::ready) found.push_back(client);
    }
    return found;
}

void Pool::set_state(WorkerId client, State state) {
    Client& known = clients_[client];
    ready_count_ -= known.state == State::ready ? 1 : 0;
    working_count_ -= known.state == State::working ? 1 : 0;
    known.state = state;
    ready_count_ += state == State::ready ? 1 : 0;
    working_count_ += state == State::working ? 1 : 0;
    if (state == State::ready) known.polls = 0;
    if (state == State::ready || state == State::working) return polls_.set(client, never);
    plan_next_poll(client);
}

void Pool::plan_next_poll(WorkerId client) {
    polls_.set(client, stage_.simulation.now() + patience_ * static_cast<double>(clients_[client].polls + 1));
}

/// A poll could overtake what is still being sent.
void Pool::poll(WorkerId client) {
    Client& known = clients_[client];
    ++known.polls;
    plan_next_poll(client);
    if (stage_.post.is_under_way(known.latest)) return;
    stage_.post.send(self_, client, 0, {ShareMessage::Kind::poll, client, known.serial});
}

void Pool::send(WorkerId client, ShareMessage message) {
    Client& known = clients_[client];
    message.serial = ++known.serial;
    known.sent = stage_.simulation.now();
    known.latest = stage_.post.send(self_, client, stage_.input_of(message.items), message);
}

void Pool::send_share(WorkerId client, ChunkId chunk, std::size_t items) {
    clients_[client].rounds_passed_over = 0;
    set_state(client, State::working);
    send(client, {.kind = ShareMessage::Kind::share, .client = client, .items = items, .chunk = chunk});
}

/// Otherwise a client that was once very slow would never be measured again.
void Pool::pass_over(WorkerId client) {
    constexpr std::size_t rounds_between_benchmarks = 3;
    if (stage_.splitting().learns && ++clients_[client].rounds_passed_over % rounds_between_benchmarks == 0)
        begin_benchmark(client);
}

void Pool::learn(WorkerId client, Timing share) {
    TimeModel& model = clients_[client].model;
    model = model.times(model.surprise(share));
    splitter_.learn(client, share);
}

void Pool::poll_workers() {
    for (WorkerId client = 0; client < clients_.size(); ++client) {
        if (clients_[client].state == State::working && !polls_.has(client))
            polls_.set(client, stage_.simulation.now());
    }
}

void Pool::give_up_shares() {
    for (WorkerId client = 0; client < clients_.size(); ++client) {
        if (clients_[client].state == State::working) set_state(client, State::silent);
    }
}

void Pool::begin_benchmark(WorkerId client) {
    clients_[client].benchmark.clear();
    continue_benchmark(client);
}

void Pool::continue_benchmark(WorkerId client) {
    Client& known = clients_[client];
    if (known.benchmark.size() < probe_sizes_.size()) {
        set_state(client, State::benchmarking);
        return send(
            client,
            {.kind = ShareMessage::Kind::probe, .client = client, .items = probe_sizes_[known.benchmark.size()]});
    }
    known.model = TimeModel::fitted_to(known.benchmark, degree_);
    splitter_.benchmarked(client, known.benchmark);
    set_state(client, State::ready);
}

void Pool::handle(const ShareMessage& message) {
    using Sort = ShareMessage::Kind;
    Client& known = clients_[message.client];
    if (message.serial != known.serial && message.serial != ShareMessage::unasked) return;
    if (message.kind == Sort::hello) return begin_benchmark(message.client);
    if (known.state == State::benchmarking) {
        // If it is idle, the probe or its result was lost, and is sent again.
        if (message.kind == Sort::probe_result)
            known.benchmark.push_back({message.items, stage_.simulation.now() - known.sent});
        return continue_benchmark(message.client);
    }
    set_state(message.client, State::ready);
}

std::optional<ShareMessage> Pool::wait(Seconds deadline) {
    const std::optional<MessageId> id = stage_.post.receive(self_, std::min(deadline, polls_.next()));
    if (!id) {
        const Seconds now = stage_.simulation.now();
        while (is_due(polls_.next(), now)) poll(polls_.first());
        return std::nullopt;
    }
    const ShareMessage message = stage_.post.message(*id);
    handle(message);
    return message.kind == ShareMessage::Kind::result ? std::optional(message) : std::nullopt;
}

}  // namespace loadstone
