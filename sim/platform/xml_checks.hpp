#pragma once

#include "sim/platform/xml_document.hpp"

namespace loadstone {

/// Reports the words, counts and coordinates that SimGrid would misread, or refuse with no line or no remedy.
void check_values(const XmlDocument& document, Problems& problems);

}  // namespace loadstone
