#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/advice/option.hpp"
#include "sim/metrics/summary.hpp"
#include "sim/runner/runner.hpp"

namespace loadstone {

struct AdviceSettings {
    bool search_master = false;
    bool search_workers = false;
    std::size_t fresh_trials = 30;
    RunOptions runs{};
};

/// An option on the fresh trials.
struct Finalist {
    Option option;
    StrategySummary summary;  ///< Its label is the scenario's, if it is one of its own
    bool is_own = false;
    /// Its time less the recommendation's, paired over the trials that both finished.
    std::optional<Estimate> gain{};
};

struct Advice {
    std::vector<Finalist> finalists;  ///< The recommendation; the best of another kind, if any; the scenario's own

    bool is_confirmed = false;  ///< No finalist clearly beat the search's winner, which is then the recommendation
    std::size_t options_tried = 0;
    std::size_t runs = 0;
};

/// For a sound scenario of one point. If not `has_own`, its strategy only holds the place.
Advice advise(const Scenario& scenario, bool has_own, const AdviceSettings& settings);

}  // namespace loadstone
