#pragma once

#include "sim/platform/xml_document.hpp"
#include "sim/settings/inputs.hpp"

namespace loadstone {

/// Reports what does not go with its zone's routing or its cluster's topology. SimGrid would abort on it, or drop it
/// without a word. Where the rest still makes sense, it is a warning.
void check_zones(const XmlDocument& document, Inputs& inputs, Problems& problems);

}  // namespace loadstone
