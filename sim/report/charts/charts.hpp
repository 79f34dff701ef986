#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/report/charts/svg.hpp"
#include "sim/report/page/report_data.hpp"

// Every kind of chart. Each function gives none where its kind has nothing to show.

namespace loadstone {

using Charts = std::vector<Chart>;

/// A point that is shown in full.
struct PointView {
    const PointDetail& point;
    std::string context;  ///< Its parameters

    struct Shown {
        std::size_t index;  ///< In the scenario's order
        const std::string& label;
        const TimelineSummary& timeline;
    };
    /// The strategies that have a timeline, the best first.
    [[nodiscard]] std::vector<Shown> with_timelines() const;
    /// With the typical trial, if there are several.
    [[nodiscard]] std::string trial_context() const;
    /// The best strategies, as many as there are colours, each with its place in the palette.
    [[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>> styled() const;
    /// Those of them that have a timeline.
    [[nodiscard]] std::vector<std::pair<Shown, std::size_t>> styled_timelines() const;
    /// Empty if all have one.
    [[nodiscard]] std::string only_the_best_note() const;
};

/// Empty if all were drawn. `numbers` is one more than the last of those drawn, which are evenly spaced.
std::string sampling_note(std::size_t drawn, std::size_t numbers, std::string_view what);

Charts comparison_charts(const PointView& view);
Charts time_spent_charts(const PointView& view);
Charts gantt_charts(const PointView& view);
Charts image_charts(const PointView& view);
Charts chunk_size_charts(const PointView& view);
/// For trees.
Charts pe_charts(const PointView& view);
/// For a divisible load: each iteration's time, and each client's share and finishing time.
Charts iteration_charts(const PointView& view);
/// For requests: each one's response time and server; and the messages of discovery.
Charts request_charts(const PointView& view);
Charts traffic_charts(const PointView& view);
/// For trials that follow each other in one history.
Charts trial_charts(const PointView& view);

/// Lines for one swept key, a map of winners for two, and each one's effect for more.
Charts sweep_charts(const ReportData& data);
/// For trees, if the number of PEs is swept.
Charts efficiency_charts(const ReportData& data);
/// For requests: the messages of discovery, along the key with the most values.
Charts traffic_sweep_charts(const ReportData& data);

}  // namespace loadstone
