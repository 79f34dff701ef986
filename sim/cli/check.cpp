#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/cli/command.hpp"
#include "sim/cli/flags.hpp"
#include "sim/cli/output.hpp"
#include "sim/cli/scenarios.hpp"
#include "sim/report/results_text.hpp"
#include "sim/scenario/resolved.hpp"
#include "sim/settings/json.hpp"

namespace loadstone {

Action check_command(CLI::App& command) {
    struct Flags {
        std::vector<std::string> paths;
        std::vector<std::string> assignments;
        bool json = false;
    };
    const auto flags = std::make_shared<Flags>();
    command.add_option("SCENARIO", flags->paths, "Scenario files; - reads standard input")->required()->type_name("");
    add_set_option(command, flags->assignments);
    command.add_flag("--json", flags->json,
                     "Print each scenario's runs, and the checksum that its result folders carry, as a line of JSON");
    return [flags] {
        for (const Experiment& experiment : read_experiments(flags->paths, flags->assignments)) {
            const Scenario& scenario = experiment.scenario();
            const Value facts = Value::object_of({{"scenario", Value::of_text(scenario.name())},
                                                  {"runs", Value::of_count(scenario.grid().runs())},
                                                  {"experiment", Value::of_text(experiment_checksum(scenario))}});
            print(flags->json ? to_json(facts) + '\n'
                              : fmt::format("{}: {}\n", printable(scenario.name()), describe_runs(scenario.grid())));
        }
        return exit_done;
    };
}

}  // namespace loadstone
