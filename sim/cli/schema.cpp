#include "scenario/schema.hpp"

#include "base/json.hpp"
#include "cli/command.hpp"
#include "cli/output.hpp"

namespace loadstone {

Action schema_command(CLI::App& /*command*/) {
    return [] {
        print(to_json(scenario_schema(), 2) + "\n");
        return exit_done;
    };
}

}  // namespace loadstone
