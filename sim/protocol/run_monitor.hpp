#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/protocol/run_context.hpp"

namespace loadstone {

/// Watches a run from above: it logs the ends of transfers and the hosts' down time, minds their memory, and ends the
/// run. It knows the true state of things and may read the Timeline, so an actor reports to it and never asks it.
class RunMonitor : public Observer {
public:
    template <class Message>
    explicit RunMonitor(RunContextFor<Message>& context) : RunMonitor(context, context.messenger) {}

    void message_arrived(MessageId message) override;
    void message_lost(MessageId message, Outage cause) override;
    void actor_down(ActorId actor) override;
    void actor_up(ActorId actor) override;

    /// Negative if they are freed.
    void memory_taken(WorkerId worker, Bytes bytes);
    void finish();

    [[nodiscard]] bool is_down(WorkerId worker) const { return down_spans_[worker].has_value(); }
    /// A link between it and the master is down, or has no bandwidth, from now on for ever.
    [[nodiscard]] bool is_cut_off_for_good(WorkerId worker) const;

protected:
    void stall(std::string reason);
    [[nodiscard]] bool has_ended() const { return has_ended_; }
    [[nodiscard]] WorkerId workers() const { return static_cast<WorkerId>(down_spans_.size()); }

    // Phrases for why a run stalled.

    /// In quotes.
    [[nodiscard]] std::string host_name(Lane lane) const;
    /// `host "a" went down at 5 s`
    [[nodiscard]] std::string went_down(Lane lane) const;
    /// `link "a" was down at 5 s`
    [[nodiscard]] std::string describe(Outage outage) const;
    /// `host "a" never again has CPU to give, and` what it is left with.
    [[nodiscard]] std::string starved(Lane lane, std::string_view left_with) const;
    /// `task 4 was`, `tasks 4, 5, 6 and 10 more were`
    [[nodiscard]] static std::string tasks_were(const std::vector<TaskId>& tasks);
    /// `a link between hosts "a" and "b" never again has bandwidth to give`
    [[nodiscard]] std::string frozen_link(const Transfer& transfer) const;

    const RunSetup& setup_;
    Simulation& simulation_;
    Timeline& timeline_;

private:
    RunMonitor(RunContext& context, MessengerBase& messenger);

    MessengerBase& messenger_;
    std::vector<std::optional<std::size_t>> down_spans_;  ///< Of the workers that are down
    std::vector<Bytes> memory_of_workers_;
    std::map<HostId, Bytes> memory_of_hosts_;
    mutable std::map<WorkerId, std::set<std::size_t>> links_;  ///< To the master and back, once they are needed
    bool has_ended_ = false;
};

}  // namespace loadstone
