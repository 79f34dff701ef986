#include "engine/crowd_watch.hpp"

#include <map>
#include <set>

#include "engine/clock.hpp"

namespace loadstone {

void CrowdWatch::flow_ended(std::size_t flows) {
    constexpr std::size_t least_crowd = 500;
    // About a second of SimGrid's time.
    constexpr std::size_t noticeable_work = 2'000'000;
    // Flows that end together cost one sharing.
    if (flows < least_crowd || !crowded_ || std::exchange(latest_end_, clock_now()) == clock_now()) return;
    work_ += flows;
    // Many flows on many links are no crowd, so the looks thin out.
    if (work_ < noticeable_work * (looks_ + 1)) return;
    work_ = 0;
    ++looks_;
    if (const Crowd crowd = largest_crowd(); crowd.transfers >= least_crowd) std::exchange(crowded_, {})(crowd);
}

Crowd CrowdWatch::largest_crowd() const {
    std::map<std::size_t, std::vector<HostId>> senders_by_link;
    for (const auto& [from, to] : census_()) {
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
