#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/settings/parameter.hpp"

// For JSON that Loadstone wrote itself, where a fault needs no message.

namespace loadstone {

namespace shape {

/// An object that must have all these keys.
ParameterType record(const std::vector<std::pair<std::string, ParameterType>>& keys);

}  // namespace shape

/// Null if the object lacks the key, or its value is not of that type.
Value checked_member(const Value& object, std::string_view key, const ParameterType& type);

Value list_of_numbers(const std::vector<double>& numbers);
std::vector<double> numbers_in(const Value& list);

}  // namespace loadstone
