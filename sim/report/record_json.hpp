#pragma once

#include <string>

#include "sim/runner/record.hpp"

namespace loadstone {

/// One line of `run --json`, with its newline. `scenario` names the file, or is empty if there is only one.
/// With `as_numbers`, a swept value that has a unit is a number in base units.
std::string record_json(const Record& record, const std::string& scenario, bool with_timeline, bool as_numbers = false);

}  // namespace loadstone
