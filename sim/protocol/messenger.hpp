#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "sim/engine/simulation.hpp"
#include "sim/metrics/timeline.hpp"
#include "sim/strategy/message_costs.hpp"

namespace loadstone {

/// Sets the end of an entry in the Timeline when its scope ends, even if that is because the host went down.
template <class Entry>
class EndsWithScope {
public:
    EndsWithScope(std::vector<Entry>& entries, Entry entry, const Simulation& simulation)
        : entries_(entries), index_(entries.size()), simulation_(simulation) {
        entries.push_back(entry);
    }
    EndsWithScope(const EndsWithScope&) = delete;
    EndsWithScope& operator=(const EndsWithScope&) = delete;
    ~EndsWithScope() { entries_[index_].end = simulation_.now(); }

    [[nodiscard]] std::size_t index() const { return index_; }

private:
    std::vector<Entry>& entries_;
    std::size_t index_;
    const Simulation& simulation_;
};

/// Carries a protocol's messages between its actors: charges their costs, and writes them into the Timeline.
/// An actor's lane is its id, unless it is a helper; and a message's id is its place among the Timeline's transfers.
template <class Message>
class Messenger {
public:
    Messenger(const MessageCosts& costs, const Simulation& simulation, Timeline& timeline)
        : costs_(costs), simulation_(simulation), timeline_(timeline) {}

    /// An actor beside a worker or the master, such as a daemon. Its messages count as that lane's. Its time counts as
    /// nobody's, since it overlaps the lane's own.
    void add_helper(ActorId helper, Lane lane) { helpers_[helper] = lane; }

    MessageId send(Actor& self, ActorId to, Bytes payload, Message message) {
        const Flops cost = costs_.cpu_cost(payload);
        std::optional<EndsWithScope<Span>> handling;
        if ((cost > 0 || costs_.max_in_flight) && !helpers_.contains(self.id()))
            handling.emplace(timeline_.spans, overhead_of(self), simulation_);
        self.compute(cost);
        const MessageId id = enter(self, to, payload, message);
        self.send(to, payload + costs_.header_bytes, id);
        return id;
    }

    /// Packs the payload once, and returns when every copy has ended. `message_for(actor)` gives each one's message.
    template <class MessageFor>
    void send_to_all(Actor& self, const std::vector<ActorId>& to, Bytes payload, bool as_multicast,
                     MessageFor&& message_for) {
        const EndsWithScope<Span> handling(timeline_.spans, overhead_of(self), simulation_);
        self.compute(costs_.cpu_cost(payload));
        const MessageId first = messages_.size();
        for (const ActorId receiver : to) enter(self, receiver, payload, message_for(receiver));
        self.send_to_all(to, payload + costs_.header_bytes, first, as_multicast);
    }

    /// A multicast of a few bytes.
    void announce(Actor& self, const std::vector<ActorId>& to, Bytes payload, const Message& message) {
        spend(self, costs_.cpu_cost(payload));
        const MessageId first = messages_.size();
        for (const ActorId receiver : to) enter(self, receiver, payload, message);
        self.announce(to, payload + costs_.header_bytes, first);
    }

    /// Nothing if no message comes by the deadline.
    std::optional<MessageId> receive(Actor& self, Seconds deadline = never) {
        // `now` stops at the limit, a moment before the run does, so a deadline in that moment would never pass.
        if (deadline > simulation_.time_limit()) deadline = never;
        const std::optional<MessageId> id = self.receive(deadline);
        if (id) spend(self, costs_.cpu_cost(timeline_.transfers[*id].payload));
        return id;
    }

    /// Computes, and counts the time as overhead.
    void spend(Actor& self, Flops cost) {
        if (cost == 0) return;
        if (helpers_.contains(self.id())) return self.compute(cost);
        const EndsWithScope<Span> handling(timeline_.spans, overhead_of(self), simulation_);
        self.compute(cost);
    }

    /// Its sender knows this much, but not whether it arrived.
    [[nodiscard]] bool is_under_way(std::optional<MessageId> id) const {
        return id && timeline_.transfers[*id].end == never;
    }
    /// A worker's latest message that crossed a poll is answer enough. If that one is lost, another poll will come.
    [[nodiscard]] bool crossed(std::optional<MessageId> latest, MessageId poll) const {
        return latest > poll || is_under_way(latest);
    }
    [[nodiscard]] Message message(MessageId id) const { return messages_[id]; }
    /// Frees what it holds.
    Message take(MessageId id) { return std::move(messages_[id]); }

private:
    MessageId enter(const Actor& self, ActorId to, Bytes payload, const Message& message) {
        messages_.push_back(message);
        timeline_.transfers.push_back({lane_of(self.id()), lane_of(to), payload, simulation_.now()});
        if constexpr (requires { message.purpose(); }) timeline_.transfers.back().purpose = message.purpose();
        return messages_.size() - 1;
    }

    [[nodiscard]] Lane lane_of(ActorId actor) const {
        const auto helper = helpers_.find(actor);
        return helper != helpers_.end() ? helper->second : actor;
    }

    [[nodiscard]] Span overhead_of(const Actor& self) const {
        return {self.id(), Span::Kind::overhead, simulation_.now()};
    }

    MessageCosts costs_;
    const Simulation& simulation_;
    Timeline& timeline_;
    std::vector<Message> messages_;
    std::map<ActorId, Lane> helpers_;
};

}  // namespace loadstone
