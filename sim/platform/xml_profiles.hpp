#pragma once

#include <filesystem>
#include <vector>

#include "sim/platform/platform.hpp"
#include "sim/platform/platform_file.hpp"
#include "sim/platform/xml_document.hpp"
#include "sim/settings/inputs.hpp"

namespace loadstone {

/// Reads every profile that the document names or holds. Files are looked for beside the XML, in `folder`.
std::vector<AttachedProfile> read_profiles(const XmlDocument& document, const std::filesystem::path& folder,
                                           const PlatformOptions& options, Inputs& inputs, Problems& problems);

void remove_profiles(XmlDocument& document);

}  // namespace loadstone
