
#include "sim/base/text.hpp"
#include "sim/cli/command.hpp"
#include "sim/cli/flags.hpp"
#include "sim/cli/output.hpp"
#include "sim/cli/progress.hpp"
#include "sim/experiment/report_files.hpp"
#include "sim/runner/derived_files.hpp"

namespace loadstone {
namespace {

struct ReportFlags {
    std::string folder;
    RunOptions options = terminal_options();
};

/// The folder itself, or the subfolders that several scenarios got.
std::vector<std::filesystem::path> result_folders_in(const std::filesystem::path& folder) {
    if (!std::filesystem::is_directory(folder))
        throw InputError({folder}, "there is no such folder; name one that `loadstone run --out` wrote");
    if (Manifest::read(folder)) return {folder};
    std::vector<std::filesystem::path> folders;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (Manifest::read(entry.path())) folders.push_back(entry.path());
    }
    if (folders.empty()) throw InputError({folder}, "this is no result folder: it has no sound manifest.json");
    std::ranges::sort(folders);
    return folders;
}

}  // namespace

Action report_command(CLI::App& command) {
    const auto flags = std::make_shared<ReportFlags>();
    command.add_option("DIR", flags->folder, "A folder that --out wrote")->required()->type_name("");
    add_jobs_option(command, flags->options.jobs);
    add_external_option(command, flags->options);
    return [flags] {
        for (const std::filesystem::path& folder : result_folders_in(flags->folder)) {
            write_report_again(folder, flags->options);
            print_now(printable(report_path(folder).string()) + '\n');
        }
        return exit_done;
    };
}

}  // namespace loadstone
