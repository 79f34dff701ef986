#pragma once

#include <memory>

#include "sim/base/event_budget.hpp"
#include "sim/platform/availability.hpp"

namespace loadstone {

/// One item of load or failures, or one profile, over all its hosts or links.
struct CurveEvents : EventSource {
    double curves = 0;
    double steps = 0;
    Seconds covered = 0;  ///< By those steps
};

/// The same curve, whose steps count as events. The other two must outlast it.
std::shared_ptr<const Curve> counted_curve(std::shared_ptr<const Curve> curve, CurveEvents& source,
                                           EventBudget& budget);

}  // namespace loadstone
