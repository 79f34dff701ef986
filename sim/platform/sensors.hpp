#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "sim/platform/platform.hpp"

namespace loadstone {

struct Conditions;

/// A strategy's window on the hosts' availability: the past and the present, and no way to ask for the future.
class Sensors {
public:
    // The defaults for `readings`.
    static constexpr int usual_period = 10;  ///< Seconds
    static constexpr std::size_t usual_history = 360;

    /// `earlier_trials` is how long before the run's start the trials before it began, in one shared history.
    Sensors(const Conditions& conditions, std::function<Seconds()> clock, Seconds earlier_trials);

    /// Since the run's start.
    [[nodiscard]] Seconds now() const { return clock_(); }
    /// Up to `most` readings, oldest first. One is taken every `period`, and one at the run's start.
    [[nodiscard]] std::vector<double> readings(HostId host, Seconds period, std::size_t most) const;
    /// The mean availability during the earlier trials, if there were any.
    [[nodiscard]] std::optional<double> during_earlier_trials(HostId host) const;

private:
    const Conditions& conditions_;
    std::function<Seconds()> clock_;
    Seconds earlier_trials_;
};

}  // namespace loadstone
