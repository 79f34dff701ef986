#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sim/platform/platform.hpp"
#include "sim/settings/inputs.hpp"

namespace loadstone {

struct PlatformOptions {
    double speed = 1;  ///< This and the next two multiply every such figure in the file
    double bandwidth = 1;
    double latency = 1;
    bool profiles = true;
};

/// Checks SimGrid XML for what SimGrid would abort on or misread, scales it and takes its profiles out.
/// `name` is for messages; profiles are looked for in `folder`.
Platform read_platform_xml(std::string_view text, const std::string& name, const std::filesystem::path& folder,
                           const PlatformOptions& options, Inputs& inputs);

}  // namespace loadstone
