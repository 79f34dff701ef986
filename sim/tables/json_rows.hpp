#pragma once

#include <string>
#include <string_view>

namespace loadstone {

bool looks_like_json(std::string_view text);

/// A list of objects, alone or as the one list in an object, as a header and a line for each with tabs between the
/// cells. Nested lists and objects are left out.
std::string json_as_rows(std::string_view text, const std::string& file);

}  // namespace loadstone
