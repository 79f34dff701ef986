#pragma once

#include "sim/platform/availability.hpp"

// Both kinds are stationary and can be read at any time, past or future, without generating what lies between.

namespace loadstone {

/// Competing processes that arrive as a Poisson process and stay for an exponential time (an M/M/∞ queue).
/// With n of them on c cores, a core gives c/(c+n).
CurveSource competing_jobs(double arrival_rate, Seconds mean_duration);

struct Autoregression {
    double mean;
    double deviation;
    double correlation;  ///< Between one step and the next
    Seconds step;
};

/// A Gaussian AR(1) series, clamped to [0, 1].
CurveSource autocorrelated_load(Autoregression model);

}  // namespace loadstone
