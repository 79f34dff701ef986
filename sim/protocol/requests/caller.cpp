#include "protocol/requests/caller.hpp"

#include <algorithm>
#include <tuple>

namespace loadstone {
namespace {

constexpr std::size_t most_searches = 3;

}  // namespace

Caller::Caller(CallStage& stage, ChunkScorer& referee, Actor& self, std::unique_ptr<Finder> finder,
               const std::vector<Seconds>& journeys)
    : NodeOf(stage, self, stage.grid.client()),
      referee_(referee),
      finder_(std::move(finder)),
      journeys_(journeys),
      servers_(stage.grid.servers) {}

void Caller::make_requests() {
    const Workload& workload = stage_.workload();
    std::vector<Request>& made = stage_.timeline.requests;
    const auto next_request = [&] {
        if (made.size() == workload.tasks.size()) return never;
        return static_cast<double>(made.size()) * workload.requests->interval;
    };
    for (;;) {
        while (is_due(next_request(), now())) {
            made.push_back({std::min(next_request(), now())});
            most_open_ = std::max(most_open_, open_.size() + 1);
            search(static_cast<TaskId>(made.size() - 1), false);
        }
        // What has arrived by a deadline is in time, even if the client was too busy to read it.
        Seconds wake = next_request();
        if (!self_.has_mail()) {
            while (!self_.has_mail() && is_due(deadlines_.next(), now())) check_deadline(deadlines_.first());
            wake = std::min(wake, finder_->act(*this));
            wake = std::min(wake, deadlines_.next());
        }
        if (open_.empty() && next_request() == never) return;
        const std::optional<MessageId> id = stage_.post.receive(self_, wake);
        if (!id) continue;
        const CallMessage message = stage_.post.take(*id);
        if (message.chunk != no_chunk) {
            take_result(message);
        } else {
            finder_->hear(*this, message.from, message.notice);
        }
    }
}

void Caller::search(TaskId request, bool afresh) {
    Open& open = open_[request];
    ++open.searches;
    open.search_began = now();
    finder_->find(*this, request, afresh);
}

bool Caller::assign(TaskId request, const Offers& offers) {
    const auto found = open_.find(request);
    // A late result has ended it meanwhile.
    if (found == open_.end()) return true;
    Open& open = found->second;
    open.offers = offers;
    const Offer* const best = best_offer(open);
    if (best == nullptr) return false;
    stage_.timeline.requests[request].searching += now() - std::exchange(open.search_began, never);
    call(request, *best);
    return true;
}

void Caller::give_up(TaskId request) {
    if (open_.contains(request)) end(request, std::nullopt);
}

Seconds Caller::scheduling_number(const Offer& offer) const {
    const Server& server = servers_[offer.server];
    const std::size_t known = std::max(server.awaited, offer.as_of > server.last_answer ? offer.held : 0);
    return offer.time * static_cast<double>(1 + known);
}

bool Caller::is_suspect(const Offer& offer) const {
    const Server& server = servers_[offer.server];
    return server.last_timeout > std::max(server.last_answer, offer.as_of);
}

/// A server is tried again only if it has since said that it holds nothing, and so has lost the request.
const Offer* Caller::best_offer(const Open& request) const {
    const auto rank = [this](const Offer& offer) {
        return std::tuple(is_suspect(offer), scheduling_number(offer), offer.server);
    };
    const Offer* best = nullptr;
    for (const Offer& offer : *request.offers) {
        const auto failed = request.failed.find(offer.server);
        const bool may_have_it = failed != request.failed.end() &&
                                 (offer.as_of <= stage_.timeline.chunks[failed->second].assigned || offer.held > 0);
        if (offer.has_service && !may_have_it && (best == nullptr || rank(offer) < rank(*best))) best = &offer;
    }
    return best;
}

void Caller::call(TaskId request, const Offer& offer) {
    Open& open = open_.at(request);
    std::vector<Chunk>& chunks = stage_.timeline.chunks;
    open.awaited = chunks.size();
    open.expected = scheduling_number(offer);
    chunks.push_back({.worker = offer.server, .tasks = {request}, .assigned = now(), .is_copy = !open.failed.empty()});
    ++servers_[offer.server].awaited;
    deadlines_.set(request, deadline_of(open));
    stage_.post.send(self_, offer.server, stage_.call().input_bytes, {open.awaited});
}

/// By default it allows for as many requests' sharing the route as have ever been open at once.
Seconds Caller::deadline_of(const Open& request) const {
    constexpr double allowance = 5;
    const Chunk& chunk = stage_.timeline.chunks[request.awaited];
    if (stage_.discovery().timeout) return chunk.assigned + stage_.grid.timeout;
    const Seconds transfers = static_cast<double>(most_open_) * journeys_[chunk.worker];
    return chunk.assigned + stage_.grid.timeout + allowance * (request.expected + transfers);
}

void Caller::stop_awaiting(TaskId request) {
    Open& open = open_.at(request);
    if (open.awaited == no_chunk) return;
    --servers_[stage_.timeline.chunks[std::exchange(open.awaited, no_chunk)].worker].awaited;
    deadlines_.set(request, never);
}

void Caller::check_deadline(TaskId request) {
    Open& open = open_.at(request);
    if (const Seconds later = deadline_of(open); !is_due(later, now())) return deadlines_.set(request, later);
    const WorkerId server = stage_.timeline.chunks[open.awaited].worker;
    open.failed[server] = open.awaited;
    stop_awaiting(request);
    const Setting& setting = stage_.setup.setting;
    for (WorkerId core = 0; core < servers_.size(); ++core) {
        if (setting.host_of(core) == setting.host_of(server)) servers_[core].last_timeout = now();
    }
    ++stage_.timeline.requests[request].timeouts;

    const Offer* const next = best_offer(open);
    if ((next == nullptr || is_suspect(*next)) && open.searches < most_searches) return search(request, true);
    if (next == nullptr) return end(request, std::nullopt);
    call(request, *next);
}

void Caller::take_result(const CallMessage& result) {
    const Chunk& chunk = stage_.timeline.chunks[result.chunk];
    servers_[chunk.worker].last_answer = now();
    if (!open_.contains(chunk.tasks.front())) return;
    referee_.use(result.computation);
    end(chunk.tasks.front(), chunk.worker);
}

void Caller::end(TaskId request, std::optional<WorkerId> server) {
    stop_awaiting(request);
    Request& ended = stage_.timeline.requests[request];
    if (const Seconds began = open_.at(request).search_began; began != never) ended.searching += now() - began;
    ended.end = now();
    ended.server = server;
    open_.erase(request);
}

}  // namespace loadstone
