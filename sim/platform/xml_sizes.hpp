#pragma once

#include "sim/platform/xml_document.hpp"
#include "sim/settings/inputs.hpp"

namespace loadstone {

/// Works out what SimGrid would build from the radicals, topologies and routings, and throws if that would exhaust time
/// or memory. Call it for a document whose values are checked.
void check_sizes(const XmlDocument& document, Inputs& inputs);

}  // namespace loadstone
