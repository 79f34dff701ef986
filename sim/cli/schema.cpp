#include "sim/scenario/schema.hpp"

#include "sim/cli/command.hpp"
#include "sim/cli/output.hpp"
#include "sim/settings/json.hpp"

namespace loadstone {

Action schema_command(CLI::App& /*command*/) {
    return [] {
        print(to_json(scenario_schema(), 2) + "\n");
        return exit_done;
    };
}

}  // namespace loadstone
