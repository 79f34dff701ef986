#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sim/advice/option.hpp"
#include "sim/runner/runner.hpp"

namespace loadstone {

/// Runs options on a scenario, and keeps the results.
class OptionTrials {
public:
    /// The scenario has one point.
    OptionTrials(const Scenario& scenario, RunOptions options) : scenario_(scenario), options_(std::move(options)) {}

    /// It gives the scenario no problem, and no new warning.
    [[nodiscard]] bool suits(const Option& option) const;
    /// Makes sure that each has the trials from `first` up to `end`.
    void run(const std::vector<Option>& options, std::size_t first, std::size_t end);
    /// Without its workers. It must have been run.
    [[nodiscard]] const Result& result(const Option& option, std::size_t trial) const;

    [[nodiscard]] std::size_t options_tried() const { return results_.size(); }
    [[nodiscard]] std::size_t runs() const { return runs_; }

private:
    [[nodiscard]] Value document_of(const std::vector<Option>& options, std::size_t trials) const;

    const Scenario& scenario_;
    RunOptions options_;
    std::map<std::string, std::map<std::size_t, Result>> results_;  ///< By `identity_of`, and trial
    std::size_t runs_ = 0;
};

/// The same for options that differ only in the order of their keys.
std::string identity_of(const Option& option);

}  // namespace loadstone
