#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/base/choice.hpp"

namespace loadstone {

/// A list of objects, as in a record and in runs.csv.
std::string choices_json(const std::vector<Choice>& choices);
/// Empty if the text is no such list.
std::vector<Choice> choices_from(std::string_view json);

}  // namespace loadstone
