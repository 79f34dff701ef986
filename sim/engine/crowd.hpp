#pragma once

#include <cstddef>
#include <functional>

namespace loadstone {

/// So many transfers on one link at once that they make the run slow.
struct Crowd {
    std::size_t link = 0;  ///< Its place in the Inventory
    std::size_t transfers = 0;
    std::size_t senders = 0;  ///< The hosts that they come from
    std::size_t copies = 0;   ///< How many of them are copies of a multicast
};

using CrowdSink = std::function<void(const Crowd&)>;

}  // namespace loadstone
