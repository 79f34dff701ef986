#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/experiment.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "platform/platform_file.hpp"
#include "report/host_table.hpp"
#include "scenario/document.hpp"

namespace loadstone {
namespace {

struct PlatformFlags {
    std::string path;
    std::vector<std::string> assignments;
    std::size_t point = 0;
    bool xml = false;
};

Site site_in(const PlatformFlags& flags) {
    const SourceText source = read_source(flags.path);
    if (trim(source.text).starts_with('<') || flags.path.ends_with(".xml")) {
        if (!flags.assignments.empty())
            throw InputError({"--set"}, "it changes a scenario, but this is a platform file");
        Inputs inputs;
        Site site;
        site.platform = std::make_shared<const Platform>(
            read_platform_xml(source.text, source.origin.place().file, source.origin.folder(), {}, inputs));
        tell_warnings(inputs);
        site.network = NetworkModel::as_configured;
        site.roles.emplace();
        return site;
    }
    return chosen_point(read_scenario(source, flags.assignments), flags.point).site;
}

}  // namespace

Action platform_command(CLI::App& command) {
    const auto flags = std::make_shared<PlatformFlags>();
    command.add_option("FILE", flags->path, "A SimGrid XML file or a scenario; - reads standard input")
        ->required()
        ->type_name("");
    command.add_flag("--xml", flags->xml, "Print the SimGrid XML in place of the hosts");
    add_set_option(command, flags->assignments);
    add_point_option(command, flags->point);
    return [flags] {
        const Site site = site_in(*flags);
        WarmProcess process(site.platform, site.network, nullptr);
        const Inventory& inventory = process.inventory();
        print(flags->xml ? site.platform->xml : host_table(site, inventory));
        return exit_done;
    };
}

}  // namespace loadstone
