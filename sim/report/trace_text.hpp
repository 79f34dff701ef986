#pragma once

#include <string>
#include <vector>

#include "sim/platform/traces/failure_trace.hpp"
#include "sim/platform/traces/load_trace.hpp"

// How a trace was understood, for a terminal or as JSON.

namespace loadstone {

/// One in full, or a row for each of several.
std::string load_traces_text(const std::vector<LoadTrace>& traces);
Value load_trace_facts(const LoadTrace& trace);

std::string failure_trace_text(const FailureTrace& trace, const std::string& file);
Value failure_trace_facts(const FailureTrace& trace, const std::string& file);

}  // namespace loadstone
