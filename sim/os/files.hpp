#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/problem.hpp"

namespace loadstone {

/// A file's bytes. If it cannot be read, the InputError points at `named_at`, where the user gave its path.
std::string read_file(const std::filesystem::path& path, const SourceLocation& named_at);
std::string read_standard_input();
/// The file itself; or in natural order those in a folder, or those that a pattern with `*` matches. A folder's hidden
/// files, backups and notes are left out.
std::vector<std::filesystem::path> list_files(const std::filesystem::path& path, const SourceLocation& named_at);

/// UTF-8 with `\n` line ends and no byte-order mark, from UTF-8, UTF-16 or Latin-1 with any line ends.
std::string as_plain_text(std::string bytes);

}  // namespace loadstone
