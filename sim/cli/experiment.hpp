#pragma once

#include <list>
#include <memory>
#include <string>
#include <vector>

#include "sim/runner/runner.hpp"
#include "sim/scenario/scenario.hpp"

// Reading and running scenarios, for the commands that do.

namespace loadstone {

/// A scenario with no problem in it, and the processes that hold its platforms.
struct Experiment {
    explicit Experiment(Scenario checked) : scenario(std::move(checked)) {}

    Scenario scenario;
    std::unique_ptr<Runner> runner;
};

/// Reads and checks them all, and throws every problem that any of them has.
std::list<Experiment> read_experiments(const std::vector<std::string>& paths,
                                       const std::vector<std::string>& assignments);
/// Throws if the scenario would start a program, and may not.
void check_permission(const Scenario& scenario, const RunOptions& options);
/// Checks all that needs no platform loaded.
Scenario read_scenario(const SourceText& source, const std::vector<std::string>& assignments);
/// The point that a `--point` flag names.
Point chosen_point(const Scenario& scenario, std::size_t index);

/// `Runner::run` with a progress line. Of all the `runs`, `reused` are not among those that `next_run` names.
void run_with_progress(Runner& runner, const RunSource& next_run, std::size_t runs, std::size_t reused,
                       const RunOptions& options, const RecordSink& take);

/// The runs that ended in an error.
class ErrorCount {
public:
    void add(const Record& record);
    /// Tells of them, if there are any, and returns how many there are.
    [[nodiscard]] std::size_t report(const std::string& scenario) const;

private:
    std::size_t count_ = 0;
    std::string first_;
};

}  // namespace loadstone
