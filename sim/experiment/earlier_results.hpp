#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/runner/manifest.hpp"
#include "sim/runner/runner.hpp"

// A release corrects some results and leaves most alone. Running them again tells which kind a folder holds.

namespace loadstone {

/// Simulates the stored runs again, or one in every `stride`. Says how one has changed, if one has.
std::optional<std::string> changed_result(const std::filesystem::path& folder, const Manifest& manifest, Runner& runner,
                                          RunOptions options, std::size_t stride = 1);

/// Before shards of several releases are merged. Throws an InputError unless this one repeats the others' results.
void check_earlier_shards(const std::vector<std::filesystem::path>& folders, const RunOptions& options);

}  // namespace loadstone
