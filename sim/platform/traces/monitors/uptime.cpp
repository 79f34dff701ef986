#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/platform/traces/monitors/monitors.hpp"

namespace loadstone {

std::optional<Table> uptime_table(std::string_view text, const std::string& file) {
    constexpr std::string_view marker = "load average";
    const std::string_view first = trim(text).substr(0, trim(text).find('\n'));
    if (first.find(" up ") == std::string_view::npos || first.find(marker) == std::string_view::npos)
        return std::nullopt;
    std::string rows;
    for (const std::string_view line : split(text, '\n')) {
        const std::size_t at = line.find(marker);
        const std::vector<std::string_view> after = split_words(line.substr(std::min(at, line.size())));
        std::string_view time = trim(line.substr(0, line.find(" up ")));
        if (time.starts_with("top - ")) time.remove_prefix(6);
        if (after.size() > 2)
            rows += fmt::format("{};{}", time, after[2].substr(0, after[2].size() - (after[2].ends_with(',') ? 1 : 0)));
        rows += '\n';
    }
    const auto sheet = std::make_shared<const Sheet>(std::move(rows), file);
    TableOutline outline = find_outline(*sheet);
    outline.header = {"time", "ldavg-1"};
    outline.is_report = true;
    return Table(sheet, std::move(outline));
}

}  // namespace loadstone
