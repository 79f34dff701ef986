#include "sim/experiment/run_experiment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/experiment/report_files.hpp"
#include "sim/runner/derived_files.hpp"
#include "sim/scenario/resolved.hpp"
#include "sim/settings/json.hpp"

namespace loadstone {

namespace {

bool has_family_details(const RunGrid& grid) {
    return std::ranges::any_of(families(), [&grid](const WorkFamily& family) {
        return family.pack_details != nullptr && family.may_be_in(grid.figures);
    });
}

/// Which of the runs that the folder holds must be simulated again, for what its tables do not keep.
std::function<bool(std::size_t)> needing_details(const ExperimentOptions& options) {
    const ResultFolder& folder = *options.folder;
    const Details& details = options.runs.details;
    const bool needs_all = details.chunks || (details.of_family && has_family_details(folder.manifest().grid));
    if (!needs_all && options.exports.empty()) return nullptr;
    return [&, needs_all](std::size_t run) {
        return needs_all || std::ranges::any_of(options.exports, [&](const ExportFormat& format) {
                   return !std::filesystem::exists(export_path(folder.path(), run, format.extension));
               });
    };
}

void write_exports(const Record& record, const ExperimentOptions& options) {
    if (options.folder == nullptr || !record.result.trace) return;
    for (const ExportFormat& format : options.exports)
        write_derived_file(export_path(options.folder->path(), record.id.run, format.extension), format.write(record));
}

}  // namespace

void RunErrors::add(const Record& record) {
    if (record.result.status == Status::error && count++ == 0)
        first = fmt::format("run {}: {}", record.id.run, record.result.reason);
}

std::unique_ptr<ResultFolder> claim_result_folder(const Experiment& experiment, const std::filesystem::path& path,
                                                  Shard shard, FolderClaim claim) {
    const Scenario& scenario = experiment.scenario();
    claim.sources.emplace_back(scenario.name());
    for (const InputFile& file : scenario.inputs().files()) claim.sources.push_back(file.path);
    return std::make_unique<ResultFolder>(path, Manifest::of(scenario, shard),
                                          to_json(resolved_document(scenario), 2) + '\n', claim);
}

ExperimentOutcome run_experiment(Experiment& experiment, const ExperimentOptions& options, const RecordSink& take) {
    check_permission(experiment.scenario(), options.runs);
    const RunGrid& grid = experiment.scenario().grid();
    ResultFolder* const folder = options.folder;
    const bool reports = options.shard.is_whole() && (folder != nullptr || options.wants_report_data);
    ExperimentOutcome outcome{{}, ReportData(grid)};
    const RecordSink note = [&](const Record& record) {
        // Records that a folder holds already pass no Runner.
        if (options.runs.stop.stop_requested()) experiment.runner().cancel();
        outcome.errors.add(record);
        if (reports) outcome.report.add(record);
        write_exports(record, options);
        if (take) take(record);
    };

    RunOptions run_options = options.runs;
    if (!options.exports.empty()) run_options.details.trace = true;
    const auto simulate = [&](const RunSource& next_run, const RecordSink& sink) {
        experiment.runner().run(
            next_run, run_options, sink,
            {options.shard.share_of(grid.runs()), folder != nullptr ? folder->manifest().runs_reused : 0});
    };
    if (folder != nullptr) {
        folder->fill(simulate, needing_details(options), note);
        write_report(folder->path(), folder->manifest(), outcome.report, &experiment.runner(), options.runs);
    } else {
        simulate(runs_of(grid, options.shard), note);
        if (reports) simulate_shown_runs(outcome.report, experiment.runner(), options.runs);
    }
    return outcome;
}

}  // namespace loadstone
