#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/report/page/report_data.hpp"

// What the results say, in plain sentences.

namespace loadstone {

struct Finding {
    /// Where one strategy's time went, or what one point of a sweep shows.
    struct Cause {
        std::string label;
        std::string text;
        std::optional<std::size_t> point{};
    };

    std::string headline;
    std::vector<std::string> support{};
    std::vector<Cause> causes{};
};

Finding point_finding(const PointDetail& point);
Finding sweep_finding(const ReportData& data);

}  // namespace loadstone
