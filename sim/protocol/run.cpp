#include "sim/protocol/run.hpp"

#include <array>

namespace loadstone {

Timeline simulate(const RunSetup& setup) {
    // In the order of Protocol.
    constexpr std::array runs{run_master_worker, run_peers, run_iterative, run_requests};
    Timeline timeline = runs[static_cast<std::size_t>(setup.strategy.protocol())](setup);
    timeline.protocol = setup.strategy.protocol();
    return timeline;
}

}  // namespace loadstone
