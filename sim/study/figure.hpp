#pragma once

#include <functional>
#include <vector>

#include "sim/runner/record.hpp"
#include "sim/settings/parameter.hpp"

namespace loadstone {

/// One number, or with "each" several, that is measured over some of a scenario's runs.
const ParameterType& figure_shape();

/// NaN if one of those runs lacks the field, as an unfinished one does: a claim never rests on the lucky trials alone.
/// Throws an InputError if the figure selects no run, or runs of several strategies or points without saying so.
std::vector<double> measure_figure(const Value& figure, const std::vector<Record>& records);

/// `of(worker)` for each of the figure's workers.
std::vector<double> of_workers(const Value& figure, const Result& result,
                               const std::function<std::size_t(std::size_t)>& of);

}  // namespace loadstone
