#pragma once

#include <string>
#include <string_view>

#include "sim/settings/value.hpp"

namespace loadstone {

/// Comments are allowed, and a repeated key is a problem. Bad syntax throws an InputError.
Value parse_json(std::string_view text, const Origin& origin, Problems& problems);
/// For JSON that must be faultless.
Value parse_json(std::string_view text, const Origin& origin = {});

/// On one line, unless `indent` is given.
std::string to_json(const Value& value, int indent = -1);

// For JSON that is too long to be a Value first.
std::string json_text(std::string text);
/// With a point or an exponent, even if it is whole; `null` if it is not finite.
std::string json_number(double number);

}  // namespace loadstone
