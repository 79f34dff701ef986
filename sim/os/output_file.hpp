#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

#include "sim/os/descriptor.hpp"

namespace loadstone {

/// A file that is appended to without a buffer, so that what was appended survives the death of the process.
/// Every failure throws a std::system_error that names the file.
class OutputFile {
public:
    /// Keeps the first `kept` bytes of what is there.
    explicit OutputFile(std::filesystem::path path, std::size_t kept = 0);

    void append(std::string_view bytes) const;
    /// Returns when the bytes are on the disk.
    void sync() const;

private:
    void expect(bool success) const;

    std::filesystem::path path_;
    Descriptor file_;
};

/// What a file is called while it is being written.
std::filesystem::path draft_of(const std::filesystem::path& path);
/// Readers see the old content or the new, never a part.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace loadstone
