#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include "sim/settings/value.hpp"
#include "sim/metrics/result.hpp"
#include "sim/scenario/run_grid.hpp"

namespace loadstone {

/// A run that has ended, with what names it.
struct Record {
    RunId id;
    std::string label;
    Value parameters;  ///< Each swept path, with its value as written
    Result result;
    std::vector<std::string> workload_fields{};  ///< As in its RunGrid

    /// Some strategy of its experiment picks among others.
    [[nodiscard]] bool has_choices() const { return std::ranges::count(workload_fields, "predicted_time") > 0; }

    /// Calls `visit(name, field)` for each figure that it has.
    template <class Self, class Visit>
    static void for_each_figure(Self& record, Visit&& visit) {
        RunFigures::for_each(record.result.figures, visit);
        RunFigures::for_each_by_workload(record.result.figures, [&](const char* name, auto& figure) {
            if (std::ranges::count(record.workload_fields, name) > 0) visit(name, figure);
        });
    }
};

using RecordSink = std::function<void(const Record&)>;

}  // namespace loadstone
