#pragma once

#include <cstddef>
#include <vector>

#include "sim/report/charts/charts.hpp"
#include "sim/report/sweep_dimension.hpp"

// What the charts of a sweep share.

namespace loadstone {

/// The labels that get a colour, in the scenario's order: all, or those that win most often.
std::vector<std::size_t> coloured_labels(const ReportData& data);
/// Short names for a key's values: of paths, only the part in which they differ.
std::vector<std::string> value_labels(const SweepDimension& dimension);

Chart winners_chart(const ReportData& data, const SweepDimension& across, const SweepDimension& upwards);

}  // namespace loadstone
