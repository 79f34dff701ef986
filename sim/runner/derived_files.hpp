#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <string_view>
#include <vector>

// The files of a result folder that can be made again from its tables and its scenario.

namespace loadstone {

/// Every chart begins with this, which tells it from a file of the user's.
inline constexpr std::string_view chart_opening = R"(<svg class="loadstone" )";

/// Those of the exports that any run has. A family of work may have more.
inline constexpr std::array<std::string_view, 3> export_extensions{".tasks.csv", ".perfetto.json", ".paje"};

std::filesystem::path report_path(const std::filesystem::path& folder);
/// `kind` is in lower case, with hyphens.
std::filesystem::path chart_path(const std::filesystem::path& folder, std::size_t number, std::string_view kind);
std::filesystem::path timeline_path(const std::filesystem::path& folder, std::size_t run);
std::filesystem::path export_path(const std::filesystem::path& folder, std::size_t run, std::string_view extension);

/// Makes its subfolder if need be.
void write_derived_file(const std::filesystem::path& path, std::string_view bytes);
/// The report, and its charts and timelines; but not these files.
void remove_report_files(const std::filesystem::path& folder, const std::vector<std::filesystem::path>& kept = {});
void remove_exports(const std::filesystem::path& folder);

}  // namespace loadstone
