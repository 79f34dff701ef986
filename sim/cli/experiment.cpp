#include "sim/cli/experiment.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/settings/json.hpp"
#include "sim/base/text.hpp"
#include "sim/cli/output.hpp"
#include "sim/cli/progress.hpp"

namespace loadstone {

void check_permission(const Scenario& scenario, const RunOptions& options) {
    const Value& program = scenario.first_command();
    if (program.present() && !options.allow_external)
        program.reject(fmt::format("this would start the program {}; if you trust the scenario, add --allow-external",
                                   printable(shortened(to_json(program), 300))));
}

std::list<Experiment> read_experiments(const std::vector<std::string>& paths,
                                       const std::vector<std::string>& assignments) {
    if (std::ranges::count(paths, "-") > 1) throw InputError({"-"}, "standard input can be read only once");
    std::list<Experiment> experiments;
    Problems all;
    for (const std::string& path : paths) {
        Problems problems;
        problems.attempt([&] {
            Experiment& experiment = experiments.emplace_back(Scenario(read_source(path), assignments, problems));
            experiment.runner = std::make_unique<Runner>(experiment.scenario);
            experiment.runner->check_clusters(problems);
            // The processes of many scenarios would add up; they start again when they are needed.
            if (paths.size() > 1) experiment.runner = std::make_unique<Runner>(experiment.scenario);
            tell_warnings(experiment.scenario.inputs());
        });
        all.attempt([&] { problems.throw_if_any(); });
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

void run_with_progress(Runner& runner, const RunSource& next_run, std::size_t runs, std::size_t reused,
                       const RunOptions& options, const RecordSink& take) {
    ProgressLine progress(runs, reused);
    const auto count_and_take = [&](const Record& record) {
        progress.count_run();
        take(record);
    };
    runner.run(next_run, options, count_and_take, [&progress] { progress.update(); });
}

void ErrorCount::add(const Record& record) {
    if (record.result.status == Status::error && count_++ == 0)
        first_ = fmt::format("run {}: {}", record.id.run, record.result.reason);
}

std::size_t ErrorCount::report(const std::string& scenario) const {
    if (count_ > 0) {
        // A program's standard error has lines of its own.
        const std::string text = fmt::format("{}: {} ended in an error; {}", scenario, counted(count_, "run"), first_);
        std::vector<std::string> lines;
        for (const std::string_view line : split(text, '\n')) lines.push_back(printable(line));
        tell(join(lines, "\n    "));
    }
    return count_;
}

}  // namespace loadstone
