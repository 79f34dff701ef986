#pragma once

#include "sim/engine/crowd.hpp"
#include "sim/engine/loaded_platform.hpp"
#include "sim/metrics/result.hpp"
#include "sim/strategy/message_costs.hpp"
#include "sim/strategy/strategy.hpp"

namespace loadstone {

/// Everything that decides one run.
struct RunSetup {
    const LoadedPlatform& platform;
    RunEnvironment environment;
    const Strategy& strategy;
    MessageCosts messages;
    StreamKey trial;         ///< The root of the strategy's randomness
    Seconds earlier_trials;  ///< See Sensors
    Seconds time_limit;
    HostId agent;  ///< For requests
    CrowdSink crowded{};
};

/// By the protocol that the strategy needs. A process can do this once.
Timeline simulate(const RunSetup& setup);

/// A master hands tasks to workers.
Timeline run_master_worker(const RunSetup& setup);
/// PEs pass tasks to each other.
Timeline run_peers(const RunSetup& setup);
/// A server splits a divisible load among clients, again and again.
Timeline run_iterative(const RunSetup& setup);
/// A client finds servers for its requests.
Timeline run_requests(const RunSetup& setup);

}  // namespace loadstone
