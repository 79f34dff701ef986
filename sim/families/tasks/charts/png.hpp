#pragma once

#include <optional>
#include <string>

#include "sim/families/tasks/workloads/image.hpp"

namespace loadstone {

std::string png_in_base64(const Picture& picture);
/// Nothing if it is no such thing.
std::optional<Picture> picture_from(const std::string& png_in_base64);

}  // namespace loadstone
