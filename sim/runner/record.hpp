#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include "sim/metrics/result.hpp"
#include "sim/scenario/run_grid.hpp"
#include "sim/settings/value.hpp"

namespace loadstone {

/// A run that has ended, with what names it.
struct Record {
    RunId id;
    std::string label;
    Value parameters;  ///< Each swept path, with its value as written
    Result result;
    FigureList figures = common_figures();  ///< As in its RunGrid

    /// Some strategy of its experiment picks among others.
    [[nodiscard]] bool has_choices() const { return contains(figures, figure::predicted_time); }
};

using RecordSink = std::function<void(const Record&)>;

}  // namespace loadstone
