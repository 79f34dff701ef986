#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/engine/crowd.hpp"
#include "sim/metrics/result.hpp"
#include "sim/os/process.hpp"
#include "sim/runner/run_server.hpp"

namespace loadstone {

/// The supervisor's handle on a process that holds one platform in SimGrid. It does one thing at a time.
class WarmProcess {
public:
    /// Returns while the platform is still loading. `scenario` may be null if no run will be started.
    WarmProcess(std::shared_ptr<const Platform> platform, NetworkModel network, const Scenario* scenario);
    WarmProcess(const WarmProcess&) = delete;
    WarmProcess& operator=(const WarmProcess&) = delete;
    ~WarmProcess();

    [[nodiscard]] bool holds(const ClusterSpec& cluster) const {
        return cluster.platform == platform_ && cluster.network == network_;
    }
    [[nodiscard]] bool is_alive() const { return process_ != 0; }
    /// Becomes readable when the process has something to say.
    [[nodiscard]] int descriptor() const { return channel_.descriptor(); }

    /// Waits for the platform to load. Throws an InputError if SimGrid refuses it.
    const Inventory& inventory();
    /// Those of `others` that have no route to or from `hub`; there may be more after the last.
    std::vector<HostId> unreachable(HostId hub, const std::vector<HostId>& others, bool both_ways);

    void start(const RunRequest& request);
    /// Call when the descriptor is readable. Nothing if the process only reported that its platform is loaded, or a
    /// crowd, or what a strategy printed.
    std::optional<Result> take_result(const CrowdSink& crowded, const std::function<void(const std::string&)>& printed);

private:
    /// Throws a runtime_error with the cause if the process has died.
    std::string receive();

    std::shared_ptr<const Platform> platform_;
    NetworkModel network_;
    MemoryFile log_;
    Channel channel_;
    pid_t process_ = 0;
    std::optional<Inventory> inventory_;
    std::string failure_;  ///< Why this machine could not load it
    std::vector<Problem> refusal_;
};

}  // namespace loadstone
