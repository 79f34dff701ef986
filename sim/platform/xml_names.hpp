#pragma once

#include "sim/platform/xml_document.hpp"

namespace loadstone {

/// Reports a name that is declared twice, and a route or `<host_link>` that names what is not there, or not in its
/// zone.
void check_names(const XmlDocument& document, Problems& problems);

}  // namespace loadstone
