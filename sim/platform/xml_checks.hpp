#pragma once

#include "sim/platform/xml_document.hpp"

namespace loadstone {

/// Reports the mistakes in names and counts that SimGrid would misread, or refuse with no line or no remedy.
void check_elements(const XmlDocument& document, Problems& problems);

}  // namespace loadstone
