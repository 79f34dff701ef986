#pragma once

#include "sim/platform/xml_document.hpp"

namespace loadstone {

/// Reports what SimGrid's parser would refuse: an unknown or missing element or attribute, or one in the wrong place.
void check_grammar(const XmlDocument& document, Problems& problems);

}  // namespace loadstone
