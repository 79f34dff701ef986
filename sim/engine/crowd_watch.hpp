#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "engine/crowd.hpp"
#include "engine/loaded_platform.hpp"

namespace loadstone {

/// Notices when a run is slow because many flows share a link: SimGrid shares it out among all of them whenever one
/// starts or ends. It counts that work, and not real time, so that a run gives the same notice on every machine.
class CrowdWatch {
public:
    /// The sender and the receiver of each flow that is moving data.
    using Census = std::function<std::vector<std::pair<HostId, HostId>>()>;

    CrowdWatch(const LoadedPlatform& platform, Census census, CrowdSink crowded)
        : platform_(platform), census_(std::move(census)), crowded_(std::move(crowded)) {}

    /// A flow has ended, and so many are left.
    void flow_ended(std::size_t flows);

private:
    [[nodiscard]] Crowd largest_crowd() const;

    const LoadedPlatform& platform_;
    Census census_;
    CrowdSink crowded_;     ///< Empty once it has been called
    std::size_t work_ = 0;  ///< The flows that were left, summed since the last look
    std::size_t looks_ = 0;
    Seconds latest_end_ = -1;
};

}  // namespace loadstone
