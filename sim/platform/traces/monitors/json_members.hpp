#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/settings/value.hpp"

// Reading JSON that another program wrote. What is not as it should be is an InputError with its key.

namespace loadstone {

const Value& member_of(const Value& object, std::string_view key);
const std::vector<Value>& list_in(const Value& object, std::string_view key);
/// A text or a number as a table's cell; empty for anything else.
std::string cell_of(const Value& value);
/// Empty if there is no such key.
std::string cell_in(const Value& object, std::string_view key);

}  // namespace loadstone
