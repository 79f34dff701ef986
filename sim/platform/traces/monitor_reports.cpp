#include "sim/platform/traces/monitor_reports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "sim/base/text.hpp"
#include "sim/platform/traces/headings.hpp"
#include "sim/tables/cells.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {
namespace {

using Row = Sheet::Row;

/// The rows of one section of a report, wherever in it they stand.
class SectionReader {
public:
    explicit SectionReader(const Sheet& sheet) : sheet_(sheet) {}

    [[nodiscard]] bool is_report() const {
        constexpr std::size_t sampled = 500;
        return std::ranges::any_of(
            std::span(sheet_.rows()).first(std::min(sheet_.rows().size(), sampled)), [this](const Row& row) {
                return is_sadf_header(row) ||
                       (is_sar_header(row) && (has_heading(row, "%idle") || has_heading(row, "ldavg-1")));
            });
    }

    /// Nothing if no section has this heading.
    std::optional<TableOutline> section_with(std::string_view heading) {
        TableOutline outline;
        bool is_inside = false;
        for (const Row& row : sheet_.rows()) {
            if (is_sadf_header(row) || is_sar_header(row)) {
                // mpstat also has a section for each NUMA node.
                is_inside = has_heading(row, heading) && !has_heading(row, "node");
                if (is_inside) take_header(row, outline);
            } else if (!row.is_comment && !is_remark(row, outline) && is_inside) {
                outline.rows.push_back(row);
            }
        }
        return outline.header.empty() ? std::nullopt : std::optional(std::move(outline));
    }

private:
    [[nodiscard]] bool is_sadf_header(const Row& row) const {
        return row.cells > 3 && !looks_numeric(sheet_.cell(row, 1)) && lower_case(sheet_.cell(row, 1)) == "interval" &&
               lower_case(sheet_.cell(row, 2)) == "timestamp";
    }

    /// A time of day, and then only words.
    [[nodiscard]] bool is_sar_header(const Row& row) const {
        for (std::size_t column = row.cells; column-- > 1;) {
            if (looks_numeric(sheet_.cell(row, column)) || begins_with_missing_number(sheet_.cell(row, column)))
                return false;
        }
        return row.cells > 1 && is_clock(sheet_.cell(row, 0)) && !is_event(row);
    }

    /// A restart, or a comment that sadc recorded.
    [[nodiscard]] bool is_event(const Row& row) const {
        const auto names_event = [&](std::size_t column) {
            const std::string_view cell = sheet_.cell(row, column);
            return !cell.empty() && is_letter(cell.front()) && has_word(cell, "restart restarts com");
        };
        return is_sadf_ ? names_event(3) : names_event(1) || names_event(2);
    }

    /// In sar, also the line that names the machine and the lines of averages.
    bool is_remark(const Row& row, TableOutline& outline) {
        if (is_sadf_ || is_digit(std::string(sheet_.cell(row, 0))[0])) return is_event(row);
        const std::string line = join(sheet_.cells(row), " ");
        for (const std::string_view word : split_words(line)) {
            if (!is_clock(word) && is_written_time(word)) outline.dates.push_back({row.line, std::string(word)});
        }
        if (const std::size_t open = line.find(" ("); line.starts_with("Linux") && open != std::string::npos) {
            const std::string machine = line.substr(open + 2, line.find(')', open) - open - 2);
            if (!machine_.empty() && machine != machine_) {
                throw InputError(
                    sheet_.place(row),
                    fmt::format(
                        R"(the report of {} follows that of {}; give each machine a file, and set "file" to their folder)",
                        in_quotes(machine), in_quotes(machine_)));
            }
            machine_ = machine;
        }
        return true;
    }

    [[nodiscard]] bool has_heading(const Row& row, std::string_view heading) const {
        return std::ranges::count(sheet_.cells(row), heading_key(heading), heading_key) > 0;
    }

    void take_header(const Row& row, TableOutline& outline) {
        is_sadf_ = is_sadf_header(row);
        std::vector<std::string> header = sheet_.cells(row);
        header.front() = is_sadf_ ? "hostname" : "time";
        if (!outline.header.empty() && header != outline.header)
            throw InputError(sheet_.place(row),
                             "these headings differ from those above; make the report with one command");
        outline.header = std::move(header);
    }

    const Sheet& sheet_;
    bool is_sadf_ = false;
    std::string machine_;
};

TableOutline wanted_section(SectionReader& reader, const std::string& file, const TraceSource& source) {
    const Value& column = source["column"];
    if (column.is(Value::Type::text)) {
        if (auto section = reader.section_with(column.text())) return std::move(*section);
    }
    const Value& values = source["values"];
    if (!values.present() || values.text() != name_of(Meaning::load_average)) {
        if (auto section = reader.section_with("%idle")) return std::move(*section);
    }
    if (auto section = reader.section_with("ldavg-1")) return std::move(*section);
    throw InputError(
        {file},
        R"(no section of the report has the heading %idle, or for load averages ldavg-1; make it with sar -u or sar -q alone, or set "column")");
}

/// Whether the first rows all pass.
template <class Test>
bool first_rows_pass(const Table& table, Test test) {
    constexpr std::size_t sampled = 20;
    for (std::size_t row = 0; row < std::min(table.rows(), sampled); ++row) {
        if (!test(row)) return false;
    }
    return true;
}

/// The headings of `sar -u`, if the columns from `first` on add up to 100.
std::string_view cpu_layout(const Table& table, std::size_t first) {
    static const std::map<std::size_t, std::string_view> layouts{
        {5, "%user %nice %system %iowait %idle"},
        {6, "%user %nice %system %iowait %steal %idle"},
        {9, "%usr %nice %sys %iowait %steal %irq %soft %guest %idle"},
        {10, "%usr %nice %sys %iowait %steal %irq %soft %guest %gnice %idle"}};
    const auto layout = layouts.find(table.columns() - first);
    const auto adds_up = [&](std::size_t row) {
        double sum = 0;
        for (std::size_t column = first; column < table.columns(); ++column) {
            if (!looks_numeric(table.cell(row, column))) return false;
            sum += table.number(row, column);
        }
        return std::abs(sum - 100) < 1;
    };
    return layout != layouts.end() && first_rows_pass(table, adds_up) ? layout->second : "";
}

/// The headings of `sar -q`, if the columns from `first` on are two counts of processes and then three averages.
std::string_view queue_layout(const Table& table, std::size_t first) {
    const std::size_t columns = table.columns() - first;
    const auto is_count = [](std::string_view cell) { return !cell.empty() && std::ranges::all_of(cell, is_digit); };
    const auto fits = [&](std::size_t row) {
        const auto has_two_decimals = [&](std::size_t column) {
            const std::string_view cell = table.cell(row, first + column);
            return looks_numeric(cell) && cell.size() > 3 && cell.find_first_of(".,") == cell.size() - 3;
        };
        return is_count(table.cell(row, first)) && is_count(table.cell(row, first + 1)) &&
               table.number(row, first) < table.number(row, first + 1) && has_two_decimals(2) && has_two_decimals(3) &&
               has_two_decimals(4);
    };
    if ((columns != 5 && columns != 6) || !first_rows_pass(table, fits)) return "";
    return columns == 5 ? "runq-sz plist-sz ldavg-1 ldavg-5 ldavg-15"
                        : "runq-sz plist-sz ldavg-1 ldavg-5 ldavg-15 blocked";
}

/// The headings of a known layout, with spaces between; or none.
std::string known_layout(const Table& table) {
    if (const std::size_t columns = table.columns(); columns == 5 || columns == 6) {
        const std::vector<std::string_view> processes = split(table.cell(0, columns - 2), '/');
        if (processes.size() == 2 && std::ranges::all_of(processes, looks_numeric))
            return fmt::format("{}ldavg-1 ldavg-5 ldavg-15 processes pid", columns == 6 ? "time " : "");
    }
    const bool is_sadf = table.columns() > 3 && !is_figure(table.cell(0, 0)) && looks_numeric(table.cell(0, 1)) &&
                         is_figure(table.cell(0, 2));
    if (!is_sadf && !is_clock(table.cell(0, 0))) return "";
    std::string headings = is_sadf ? "hostname interval timestamp " : "time ";
    std::size_t first = is_sadf ? 3 : 1;
    if (const std::string_view queue = queue_layout(table, first); !queue.empty()) return headings + std::string(queue);
    if (table.begins_with_any(first, names_all_cpus)) {
        headings += "CPU ";
        ++first;
    }
    const std::string_view cpu = cpu_layout(table, first);
    return cpu.empty() ? "" : headings + std::string(cpu);
}

/// Lines of `uptime` as a time and a load average each; nothing for other text.
std::optional<std::string> rows_of_uptime(std::string_view text) {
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
    return rows;
}

}  // namespace

Table trace_table(std::string text, const std::string& file, const TraceSource& source) {
    const std::optional<std::string> uptime = rows_of_uptime(text);
    if (uptime) text = *uptime;
    const auto sheet = std::make_shared<const Sheet>(std::move(text), file);
    if (SectionReader reader(*sheet); reader.is_report()) return {sheet, wanted_section(reader, file, source)};

    TableOutline outline = find_outline(*sheet);
    if (uptime) outline.header = {"time", "ldavg-1"};
    const auto is_summary = [&](const Row& row) {
        return names_a_summary(sheet->cell(row, 0)) || has_word(sheet->cell(row, 0), "min max minimum maximum");
    };
    while (!outline.rows.empty() && is_summary(outline.rows.back()) && !is_summary(outline.rows.front()))
        outline.rows.pop_back();
    Table table(sheet, std::move(outline));
    const std::string headings = table.header().empty() ? known_layout(table) : "";
    if (headings.empty()) return table;
    source.warn(fmt::format(
        R"(it has no header, and its columns are taken for {}; if they are not, add a header, or set "column" and "values")",
        headings));
    const std::vector<std::string_view> words = split_words(headings);
    table.name_columns({words.begin(), words.end()});
    return table;
}

}  // namespace loadstone
