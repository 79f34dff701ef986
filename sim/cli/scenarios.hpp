#pragma once

#include <list>
#include <memory>
#include <string>
#include <vector>

#include "sim/experiment/run_experiment.hpp"

// What the commands that read and run scenarios share.

namespace loadstone {

/// Reads and checks them all, and throws every problem that any of them has.
std::list<Experiment> read_experiments(const std::vector<std::string>& paths,
                                       const std::vector<std::string>& assignments);
/// Checks all that needs no platform loaded.
Scenario read_scenario(const SourceText& source, const std::vector<std::string>& assignments);
/// The point that a `--point` flag names.
Point chosen_point(const Scenario& scenario, std::size_t index);

/// Tells of them, if there are any. True if there are none.
bool tell_of_errors(const RunErrors& errors, const std::string& scenario);

/// A line that says where the report is, to go below a table.
/// On a terminal only, so that what scripts read is the same whatever the folder is called.
void tell_of_report(const std::filesystem::path& folder);

}  // namespace loadstone
