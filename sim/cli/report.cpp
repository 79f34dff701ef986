#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/runner/derived_files.hpp"
#include "sim/runner/folder_claim.hpp"
#include "sim/os/folder_lock.hpp"
#include "sim/runner/record_reader.hpp"
#include "sim/cli/flags.hpp"
#include "sim/cli/output.hpp"
#include "sim/cli/reporting.hpp"

namespace loadstone {
namespace {

struct ReportFlags {
    std::string folder;
    RunOptions options;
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

void report_on(const std::filesystem::path& folder, const RunOptions& options) {
    const FolderLock lock(folder);
    const Manifest manifest = Manifest::read(folder).value();
    ReportData data(manifest.grid);
    RecordReader reader(current_tables(folder), manifest.grid, manifest.shard);
    while (const std::optional<Record> record = reader.next()) {
        if (manifest.shard.is_whole()) data.add(*record);
    }
    if (reader.records_read() < manifest.runs()) {
        throw InputError(
            {folder}, fmt::format("it is {}: runs.csv and workers.csv have {} of its {}; run it again to complete it",
                                  manifest.complete ? "damaged or was edited" : "unfinished", reader.records_read(),
                                  counted(manifest.runs(), "run")));
    }
    write_report(folder, manifest, data, nullptr, options);
    print_now(printable(report_path(folder).string()) + '\n');
}

}  // namespace

Action report_command(CLI::App& command) {
    const auto flags = std::make_shared<ReportFlags>();
    command.add_option("DIR", flags->folder, "A folder that --out wrote")->required()->type_name("");
    add_jobs_option(command, flags->options.jobs);
    add_external_option(command, flags->options);
    return [flags] {
        for (const std::filesystem::path& folder : result_folders_in(flags->folder)) report_on(folder, flags->options);
        return exit_done;
    };
}

}  // namespace loadstone
