// A section begins with `# hostname;interval;timestamp;…`. With -h all activities share one header and one row, and
// `[...]` follows the headings of each one that repeats, as for each CPU. See list_fields in sysstat's sadf.c.

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "sim/base/text.hpp"
#include "sim/platform/traces/headings.hpp"
#include "sim/platform/traces/monitors/monitors.hpp"
#include "sim/platform/traces/monitors/sysstat_sections.hpp"
#include "sim/tables/cells.hpp"
#include "sim/tables/table_builder.hpp"

namespace loadstone {
namespace {

constexpr std::ptrdiff_t sadf_leading_cells = 3;

bool is_sadf_header(const Sheet& sheet, const Sheet::Row& row) {
    return row.cells > sadf_leading_cells && !looks_numeric(sheet.cell(row, 1)) &&
           lower_case(sheet.cell(row, 1)) == "interval" && lower_case(sheet.cell(row, 2)) == "timestamp";
}

/// A restart, or a comment that sadc recorded.
bool is_sadf_event(const Sheet& sheet, const Sheet::Row& row) {
    const std::string_view cell = sheet.cell(row, sadf_leading_cells);
    return !cell.empty() && is_letter(cell.front()) && has_word(cell, "restart com");
}

/// Which cells of a row are kept.
struct SadfLayout {
    enum class Part { whole, front, back };

    Part part = Part::whole;
    std::vector<std::string> header{};  ///< Empty if the section is not the wanted one
};

/// Only the cells before the first repeats and after the last have a known place.
SadfLayout layout_with(std::string_view heading, std::vector<std::string> header, const SourceLocation& place) {
    constexpr std::string_view repeats = "[...]";
    header.front() = "hostname";
    std::vector<std::ptrdiff_t> ends;
    for (auto each = header.begin() + sadf_leading_cells; each != header.end(); ++each) {
        if (!each->ends_with(repeats)) continue;
        each->resize(each->size() - repeats.size());
        ends.push_back(each - header.begin() + 1);
    }
    if (!has_heading(header, heading)) return {};
    if (ends.empty()) return {SadfLayout::Part::whole, header};
    if (const std::vector front(header.begin(), header.begin() + ends.front()); has_heading(front, heading))
        return {SadfLayout::Part::front, front};
    header.erase(header.begin() + sadf_leading_cells, header.begin() + ends.back());
    if (!has_heading(header, heading))
        throw InputError(place, fmt::format("{} stands between columns that repeat an unknown number of times; print "
                                            "the report without -h",
                                            in_quotes(heading)));
    return {SadfLayout::Part::back, header};
}

std::vector<std::string> kept_cells(std::vector<std::string> cells, const SadfLayout& layout,
                                    const SourceLocation& place) {
    const std::ptrdiff_t more = std::ssize(cells) - std::ssize(layout.header);
    if (more <= 0 || layout.part == SadfLayout::Part::whole) return cells;
    if (layout.part == SadfLayout::Part::back) {
        cells.erase(cells.begin() + sadf_leading_cells, cells.begin() + sadf_leading_cells + more);
    } else if (layout.header[sadf_leading_cells] == "CPU" && !names_all_cpus(cells[sadf_leading_cells])) {
        throw InputError(place, "this row has single CPUs, and not all of them together; print the report without -P");
    } else {
        cells.resize(layout.header.size());
    }
    return cells;
}

std::optional<Table> sadf_section(const Sheet& sheet, std::string_view heading) {
    SadfLayout wanted;
    bool is_inside = false;
    std::vector<Sheet::Row> rows;
    for (const Sheet::Row& row : sheet.rows()) {
        if (is_sadf_header(sheet, row)) {
            SadfLayout layout = layout_with(heading, sheet.cells(row), sheet.place(row));
            is_inside = !layout.header.empty();
            if (is_inside && !wanted.header.empty() && layout.header != wanted.header)
                throw InputError(sheet.place(row),
                                 "these headings differ from those above; make the report with one command");
            if (is_inside) wanted = std::move(layout);
        } else if (is_inside && !row.is_comment && !is_sadf_event(sheet, row)) {
            rows.push_back(row);
        }
    }
    if (wanted.header.empty()) return std::nullopt;
    const auto is_of_one_cpu = [&](const Sheet::Row& row) {
        return names_one_cpu(sheet.cell(row, sadf_leading_cells));
    };
    if (wanted.header[sadf_leading_cells] == "CPU" && !std::ranges::all_of(rows, is_of_one_cpu))
        std::erase_if(rows, is_of_one_cpu);
    TableBuilder table(sheet.file(), {.header = wanted.header, .is_report = true});
    for (const Sheet::Row& row : rows) {
        if (wanted.part == SadfLayout::Part::back && row.cells < rows.front().cells && &row == &rows.back())
            throw InputError(sheet.place(row), "this last row is shorter than the first; remove it if it was cut off");
        table.add_row(kept_cells(sheet.cells(row), wanted, sheet.place(row)), sheet.place(row));
    }
    return table.finish();
}

}  // namespace

std::optional<Table> sadf_table(const Sheet& sheet, const TraceSource& source) {
    constexpr std::size_t sampled = 500;
    if (std::ranges::none_of(std::span(sheet.rows()).first(std::min(sheet.rows().size(), sampled)),
                             [&](const Sheet::Row& row) { return is_sadf_header(sheet, row); }))
        return std::nullopt;
    return wanted_section([&](std::string_view heading) { return sadf_section(sheet, heading); }, sheet.file(), source);
}

}  // namespace loadstone
