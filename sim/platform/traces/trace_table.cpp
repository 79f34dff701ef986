#include "sim/platform/traces/trace_table.hpp"

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/platform/traces/headings.hpp"
#include "sim/platform/traces/monitors/monitors.hpp"
#include "sim/settings/json.hpp"
#include "sim/tables/cells.hpp"
#include "sim/tables/json_rows.hpp"

namespace loadstone {
namespace {

std::optional<Table> monitor_table(std::string_view text, const std::string& file, const TraceSource& source) {
    if (looks_like_json(text)) {
        const Value json = parse_json(text, Origin(file, {}));
        if (auto table = sysstat_json_table(json, source)) return table;
        if (auto table = prometheus_table(json, source)) return table;
        return cloudwatch_table(json, source);
    }
    if (auto table = uptime_table(text, file)) return table;
    if (auto table = vmstat_table(text, file, source)) return table;
    return sar_table(text, file, source);
}

}  // namespace

Table trace_table(std::string text, const std::string& file, const TraceSource& source) {
    if (auto table = monitor_table(text, file, source)) return std::move(*table);
    const auto sheet = std::make_shared<const Sheet>(std::move(text), file);
    if (auto table = sadf_table(*sheet, source)) return std::move(*table);
    if (auto table = saved_sar_table(*sheet, source)) return std::move(*table);

    TableOutline outline = find_outline(*sheet);
    const auto is_summary = [&](const Sheet::Row& row) {
        return names_a_summary(sheet->cell(row, 0)) || has_word(sheet->cell(row, 0), "min max minimum maximum");
    };
    while (!outline.rows.empty() && is_summary(outline.rows.back()) && !is_summary(outline.rows.front()))
        outline.rows.pop_back();
    Table table(sheet, std::move(outline));
    const std::string headings = table.header().empty() ? headings_by_layout(table) : "";
    if (headings.empty()) return table;
    source.warn(fmt::format(
        R"(it has no header, and its columns are taken for {}; if they are not, add a header, or set "column" and "values")",
        headings));
    const std::vector<std::string_view> words = split_words(headings);
    table.name_columns({words.begin(), words.end()});
    return table;
}

}  // namespace loadstone
