#pragma once

#include <filesystem>
#include <vector>

#include "sim/runner/manifest.hpp"
#include "sim/runner/record_reader.hpp"
#include "sim/runner/tables.hpp"

// Who may write a folder, and which of its files are Loadstone's.

namespace loadstone {

/// The tables that records are appended to.
TablePaths current_tables(const std::filesystem::path& folder);
/// Where they are kept while the runs that ended in an error are tried again.
TablePaths earlier_tables(const std::filesystem::path& folder);

struct FolderClaim {
    bool force = false;
    /// What the results are made from. These may lie in the folder, but are never written over.
    std::vector<std::filesystem::path> sources{};
};

/// Looks at a locked folder, and changes nothing. Returns its manifest if it holds some of the wanted results, and
/// nothing if it is to be cleared for them. Throws an InputError where the folder is refused.
std::optional<Manifest> claim_folder(const std::filesystem::path& folder, const Manifest& wanted,
                                     const FolderClaim& claim);
void remove_own_files(const std::filesystem::path& folder);

/// Refuses a folder for several scenarios' subfolders if anything else is in it.
void check_parent_folder(const std::filesystem::path& folder, const std::vector<std::filesystem::path>& subfolders);

}  // namespace loadstone
