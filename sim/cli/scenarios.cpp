#include "sim/cli/scenarios.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/cli/output.hpp"
#include "sim/runner/derived_files.hpp"

namespace loadstone {

std::list<Experiment> read_experiments(const std::vector<std::string>& paths,
                                       const std::vector<std::string>& assignments) {
    if (std::ranges::count(paths, "-") > 1) throw InputError({"-"}, "standard input can be read only once");
    std::list<Experiment> experiments;
    Problems all;
    for (const std::string& path : paths) {
        all.attempt([&] {
            Experiment& experiment = experiments.emplace_back(read_source(path), assignments, warn);
            if (paths.size() > 1) experiment.end_processes();
        });
    }
    all.throw_if_any();
    return experiments;
}

Scenario read_scenario(const SourceText& source, const std::vector<std::string>& assignments) {
    Problems problems;
    Scenario scenario(source, assignments, problems);
    tell_warnings(scenario.inputs());
    problems.throw_if_any();
    return scenario;
}

Point chosen_point(const Scenario& scenario, std::size_t index) {
    if (index >= scenario.grid().points()) {
        throw InputError({"--point"}, fmt::format("{} has {}, counted from 0", scenario.name(),
                                                  counted(scenario.grid().points(), "point")));
    }
    return scenario.point(index);
}

bool tell_of_errors(const RunErrors& errors, const std::string& scenario) {
    if (errors.count == 0) return true;
    // A program's standard error has lines of its own.
    const std::string text =
        fmt::format("{}: {} ended in an error; {}", scenario, counted(errors.count, "run"), errors.first);
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n')) lines.push_back(printable(line));
    tell(join(lines, "\n    "));
    return false;
}

void tell_of_report(const std::filesystem::path& folder) {
    if (::isatty(STDERR_FILENO) != 0) tell("\nThe report is " + printable(report_path(folder).string()));
}

}  // namespace loadstone
