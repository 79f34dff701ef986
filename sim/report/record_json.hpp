#pragma once

#include <string>

#include "sim/runner/record.hpp"

namespace loadstone {

/// One line of `run --json`, with its newline. `scenario` names the file, or is empty if there is only one.
std::string record_json(const Record& record, const std::string& scenario, bool with_timeline);

}  // namespace loadstone
