#include "sim/cli/bundled.hpp"

#include <fmt/core.h>

#include <fstream>
#include <stdexcept>
#include <utility>

namespace loadstone {
namespace {

std::filesystem::path& library_folder() {
    static std::filesystem::path folder;
    return folder;
}

/// Empty unless `folder` is one that CMake built the program in.
std::filesystem::path source_folder_of(const std::filesystem::path& folder) {
    std::string path;
    std::getline(std::ifstream(folder / "loadstone-source.txt"), path);
    return path;
}

}  // namespace

void set_library_folder(std::filesystem::path folder) { library_folder() = std::move(folder); }

/// Beside the program first, so that an installed tree or a checkout can be moved.
std::filesystem::path bundled_folder(const std::filesystem::path& name) {
    std::error_code unknown;
    const std::filesystem::path home = std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
    const std::filesystem::path installed = (home / LOADSTONE_DATA_FROM_PROGRAM).lexically_normal();
    for (const std::filesystem::path& root :
         {installed, home.parent_path(), source_folder_of(home), library_folder()}) {
        if (!root.empty() && std::filesystem::exists(root / "scripts/loadstone.py", unknown) &&
            std::filesystem::exists(root / "scenarios/lessons", unknown))
            return root / name;
    }
    throw std::runtime_error(fmt::format(
        "the bundled files are not in {}; install the whole tree, or move it as a whole", installed.string()));
}

}  // namespace loadstone
