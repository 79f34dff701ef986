#pragma once

#include <filesystem>

#include "sim/os/descriptor.hpp"

namespace loadstone {

/// Keeps other processes, on this machine or another, from writing a folder. The system lets go of it the moment that
/// this process dies, however it dies; forked children do not hold it.
class FolderLock {
public:
    static constexpr const char* file_name = ".loadstone-lock";

    /// Makes the folder if need be. Throws an InputError if another process holds it.
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    std::filesystem::path path_;
    Descriptor file_;
};

}  // namespace loadstone
