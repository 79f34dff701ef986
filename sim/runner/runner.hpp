#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <optional>

#include "sim/runner/record.hpp"
#include "sim/runner/warm_process.hpp"
#include "sim/scenario/scenario.hpp"

namespace loadstone {

/// Names the next run to do, or nothing when there are no more.
using RunSource = std::function<std::optional<std::size_t>()>;

RunSource runs_of(const RunGrid& grid, Shard shard = {});

struct RunOptions {
    unsigned jobs = allowed_cores();
    Details details{};
    Seconds wall_limit = never;   ///< In real time, for each run
    bool allow_external = false;  ///< Otherwise the run of a strategy with a program ends as an error
    /// Told, while a run goes on, why it is slow; once by each Runner.
    std::function<void(const std::string&)> warn{};
};

/// The supervisor. It never loads SimGrid itself: it keeps a pool of warm processes, and deals the runs out to them.
class Runner {
public:
    explicit Runner(const Scenario& scenario) : scenario_(scenario) {}

    /// Loads each platform, and checks the host and link names and the routes.
    void check_clusters(Problems& problems);
    /// Hands over the records in the order asked for. The scenario and its clusters must have no problem.
    /// `tick` is called several times a second, however long the runs take.
    void run(
        const RunSource& next_run, const RunOptions& options, const RecordSink& take,
        const std::function<void()>& tick = [] {});

private:
    struct Member {
        Member(const ClusterSpec& cluster, const Scenario& scenario)
            : process(cluster.platform, cluster.network, &scenario) {}

        WarmProcess process;
        std::optional<std::size_t> run;  ///< The one that it is busy with, by the order asked for
    };

    Member& idle_member_for(const ClusterSpec& cluster);
    /// Waits a short while for runs to end.
    void collect(const RunOptions& options, const std::function<void(std::size_t run, Result)>& ended);

    const Scenario& scenario_;
    std::list<Member> pool_;  ///< The most recently used first
    bool has_warned_ = false;
};

}  // namespace loadstone
