#include "sim/platform/traces/monitors/sysstat_sections.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/platform/traces/headings.hpp"
#include "sim/tables/cells.hpp"

namespace loadstone {

Table wanted_section(const std::function<std::optional<Table>(std::string_view heading)>& section_with,
                     const std::string& file, const TraceSource& source) {
    if (const Value& column = source["column"]; column.is(Value::Type::text)) {
        if (auto section = section_with(column.text())) return std::move(*section);
    }
    const Value& values = source["values"];
    if (!values.present() || values.text() != name_of(Meaning::load_average)) {
        if (auto section = section_with("%idle")) return std::move(*section);
    }
    if (auto section = section_with("ldavg-1")) return std::move(*section);
    throw InputError(
        {file},
        R"(no section of the report has the heading %idle, or for load averages ldavg-1; make it with sar -u or sar -q alone, or set "column")");
}

bool has_heading(const std::vector<std::string>& header, std::string_view heading) {
    return std::ranges::count(header, heading_key(heading), heading_key) > 0;
}

bool names_one_cpu(std::string_view cell) { return !cell.empty() && std::ranges::all_of(cell, is_digit); }

}  // namespace loadstone
