#include "sim/runner/derived_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <functional>

#include "sim/base/text.hpp"
#include "sim/family/families.hpp"
#include "sim/os/output_file.hpp"

namespace loadstone {
namespace {

/// What follows `prefix` and at least one digit in the file's name, without the mark of a draft; else nothing.
std::string after_number(const std::filesystem::path& file, std::string_view prefix) {
    const std::string name = (file.extension() == ".draft" ? file.stem() : file.filename()).string();
    const std::size_t end = name.find_first_not_of("0123456789", prefix.size());
    return name.starts_with(prefix) && end != std::string::npos && end > prefix.size() ? name.substr(end) : "";
}

bool is_chart(const std::filesystem::path& file) {
    const std::string rest = after_number(file, "");
    if (!matches_pattern(rest, "-*.svg") || rest.find_first_not_of("-abcdefghijklmnopqrstuvwxyz") != rest.size() - 4)
        return false;
    std::string opening(chart_opening.size(), ' ');
    std::ifstream(file).read(opening.data(), static_cast<std::streamsize>(opening.size()));
    return opening == chart_opening || file.extension() == ".draft";
}

void remove_from(const std::filesystem::path& subfolder,
                 const std::function<bool(const std::filesystem::path&)>& is_ours) {
    if (!std::filesystem::is_directory(subfolder)) return;
    std::vector<std::filesystem::path> files{std::filesystem::directory_iterator(subfolder), {}};
    for (const std::filesystem::path& file : files) {
        if (is_ours(file)) std::filesystem::remove(file);
    }
    if (!std::filesystem::is_symlink(subfolder) && std::filesystem::is_empty(subfolder))
        std::filesystem::remove(subfolder);
}

}  // namespace

std::filesystem::path report_path(const std::filesystem::path& folder) { return folder / "report.html"; }

std::filesystem::path chart_path(const std::filesystem::path& folder, std::size_t number, std::string_view kind) {
    return folder / "charts" / fmt::format("{:02}-{}.svg", number, kind);
}

std::filesystem::path timeline_path(const std::filesystem::path& folder, std::size_t run) {
    return folder / "timelines" / fmt::format("run-{}.json", run);
}

std::filesystem::path export_path(const std::filesystem::path& folder, std::size_t run, std::string_view extension) {
    return folder / "exports" / fmt::format("run-{}{}", run, extension);
}

void write_derived_file(const std::filesystem::path& path, std::string_view bytes) {
    std::filesystem::create_directories(path.parent_path());
    // Unlike `replace_file`, it does not wait for the disk: there may be many, and each can be made again.
    OutputFile(draft_of(path)).append(bytes);
    std::filesystem::rename(draft_of(path), path);
}

void remove_report_files(const std::filesystem::path& folder, const std::vector<std::filesystem::path>& kept) {
    const auto is_stale = [&kept](const std::filesystem::path& file) { return std::ranges::count(kept, file) == 0; };
    if (is_stale(report_path(folder))) std::filesystem::remove(report_path(folder));
    remove_from(folder / "charts", [&](const auto& file) { return is_stale(file) && is_chart(file); });
    remove_from(folder / "timelines",
                [&](const auto& file) { return is_stale(file) && after_number(file, "run-") == ".json"; });
}

void remove_exports(const std::filesystem::path& folder) {
    std::vector<std::string_view> extensions(export_extensions.begin(), export_extensions.end());
    for (const WorkFamily& family : families()) {
        for (const ExportFormat& format : family.exports) extensions.push_back(format.extension);
    }
    remove_from(folder / "exports", [&extensions](const std::filesystem::path& file) {
        return std::ranges::count(extensions, after_number(file, "run-")) > 0;
    });
}

}  // namespace loadstone
