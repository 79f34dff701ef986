#include "engine/crowd_watch.hpp"

#include <map>
#include <set>

#include "engine/clock.hpp"
#include "engine/simgrid_versions.hpp"

namespace loadstone {

constexpr std::size_t least_crowd = 500;

void CrowdWatch::flow_ended(std::size_t flows) {
    // Each is about a second of SimGrid's time.
    constexpr std::size_t noticeable_sharing = 2'000'000;
    constexpr std::size_t noticeable_searching = 200'000'000;
    if (flows < least_crowd) return;
    // Flows that end together cost one sharing.
    if (std::exchange(latest_end_, clock_now()) != clock_now()) count(sharing_, flows, noticeable_sharing, true);
    if (searches_all_transfers) count(searching_, flows, noticeable_searching, false);
}

void CrowdWatch::count(Effort& effort, std::size_t flows, std::size_t noticeable, bool only_moving) {
    effort.flows += flows;
    // Many flows on many links are no crowd, so the looks thin out.
    if (!crowded_ || effort.flows < noticeable * (effort.looks + 1)) return;
    effort = {0, effort.looks + 1};
    if (const Crowd crowd = largest_crowd(only_moving); crowd.transfers >= least_crowd)
        std::exchange(crowded_, {})(crowd);
}

Crowd CrowdWatch::largest_crowd(bool only_moving) const {
    std::map<std::size_t, std::vector<HostId>> senders_by_link;
    for (const auto& [from, to] : census_(only_moving)) {
        for (const auto* link : platform_.route(from, to)) {
            if (const std::optional<std::size_t> id = platform_.place_of(link)) senders_by_link[*id].push_back(from);
        }
    }
    Crowd largest;
    for (const auto& [link, senders] : senders_by_link) {
        if (senders.size() > largest.transfers)
            largest = {link, senders.size(), std::set(senders.begin(), senders.end()).size()};
    }
    return largest;
}

}  // namespace loadstone
