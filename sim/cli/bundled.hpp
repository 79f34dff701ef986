#pragma once

#include <filesystem>

namespace loadstone {

/// Where the library's own files are, for a program that has none beside it.
void set_library_folder(std::filesystem::path folder);

/// A folder that comes with the program, such as `scripts`. An installed tree keeps them as a checkout does.
std::filesystem::path bundled_folder(const std::filesystem::path& name);

}  // namespace loadstone
