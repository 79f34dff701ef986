// A report is a banner, and then sections. A section's header and rows begin with the time in the locale's form, and
// its averages with a word in the locale's language. See sysstat's pr_stats.c and mpstat.c.

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/platform/traces/headings.hpp"
#include "sim/platform/traces/monitors/monitors.hpp"
#include "sim/platform/traces/monitors/report_clocks.hpp"
#include "sim/platform/traces/monitors/sysstat_sections.hpp"
#include "sim/tables/cells.hpp"
#include "sim/tables/table_builder.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {
namespace {

/// A restart, or a comment that sadc recorded.
bool is_sar_event(const std::vector<std::string_view>& words) {
    return std::ranges::any_of(std::span(words).first(std::min<std::size_t>(words.size(), 3)),
                               [](std::string_view word) {
                                   return is_letter(word.front()) && word.size() > 2 &&
                                          (word == "COM" || lower_case(word).starts_with("restart"));
                               });
}

bool is_sar_header(const std::vector<std::string_view>& words) {
    const auto is_value = [](std::string_view word) { return looks_numeric(word) || begins_with_missing_number(word); };
    return !words.empty() && !names_all_cpus(words.front()) && std::none_of(words.rbegin(), words.rend(), is_value) &&
           !is_sar_event(words);
}

bool heads_load(std::string_view word) {
    return word.size() <= 7 && (lower_case(word) == "%idle" || lower_case(word) == "ldavg-1");
}

/// The rows of one section, wherever in the reports they stand.
class SarSection {
public:
    SarSection(const std::string& file, std::string_view heading) : file_(file), heading_(heading) {}

    std::optional<Table> read(std::string_view text, const TraceSource& source) {
        const std::vector<std::string_view> lines = split(text, '\n');
        const std::size_t last =
            lines.size() - static_cast<std::size_t>(std::find_if(lines.rbegin(), lines.rend(),
                                                                 [](auto line) { return !trim(line).empty(); }) -
                                                    lines.rbegin());
        for (std::size_t number = 1; number <= last; ++number)
            read_line(lines[number - 1], number, number == last, number == lines.size());
        if (header_.empty()) return std::nullopt;
        if (rows_.empty()) throw InputError({file_}, "there are no rows of numbers in it");

        const auto cpu_of = [](const Row& row) { return split_words(row.after_clock).front(); };
        if (has_cpus() && !has_all_cpus_ &&
            std::ranges::any_of(rows_, [&](const Row& row) { return cpu_of(row) != cpu_of(rows_.front()); }))
            throw InputError({file_}, "it has single CPUs, and not all of them together; print the report without -P");

        const std::vector<std::string> times = dated_times(std::move(reports_), file_, source);
        TableBuilder table(file_, {.header = header_, .is_report = true});
        for (std::size_t i = 0; i < rows_.size(); ++i)
            table.add_row(cells_of(rows_[i], times[i]), place(rows_[i].line));
        return table.finish();
    }

private:
    struct Row {
        std::string_view after_clock;
        std::size_t line;
        bool is_last;
        bool lacks_line_end;
    };

    [[nodiscard]] SourceLocation place(std::size_t line) const { return {file_, {}, line}; }

    void read_line(std::string_view line, std::size_t number, bool is_last, bool lacks_line_end) {
        std::optional<LocaleClock> clock = take_clock(line);
        std::vector<std::string_view> words = split_words(line);
        if (words.empty()) return;
        if (!clock) {
            if (is_inside_ && is_digit(words.front().front()) && !is_last)
                throw InputError(place(number), "this row does not begin with a time of day; mend it, or remove it");
            return read_banner(line, words, number);
        }
        if (is_sar_header(words)) {
            if (!is_last) read_header(words, *clock, number);
            return;
        }
        if (!is_inside_ || is_sar_event(words) || words.size() <= clock_words_) return;
        for (std::size_t i = 0; i < clock_words_; ++i) clock->other_words += words[i];
        if (!is_used(words[clock_words_])) return;
        reports_.back().rows.push_back({std::move(*clock), place(number)});
        rows_.push_back({{words[clock_words_].data(), line.data() + line.size()}, number, is_last, lacks_line_end});
    }

    /// `Linux 6.1.0 (ada) DATE _x86_64_ (4 CPU)`. Other systems end theirs with the date.
    void read_banner(std::string_view line, const std::vector<std::string_view>& words, std::size_t number) {
        if (words.size() < 4 || words[0] != "Linux" || !words[2].starts_with('(')) {
            if (is_letter(words[0].front()) && is_written_time(words.back()) && !is_clock(words.back()))
                reports_.push_back({std::string(words.back())});
            return;
        }
        const std::string_view machine = words[2].substr(1, words[2].size() - 2);
        if (!machine_.empty() && machine != machine_) {
            throw InputError(
                place(number),
                fmt::format(
                    R"(the report of {} follows that of {}; give each machine a file, and set "file" to their folder)",
                    in_quotes(machine), in_quotes(machine_)));
        }
        machine_ = machine;
        const std::string_view date(words[3].data(), line.data() + line.size());
        reports_.push_back({std::string(trim(date.substr(0, date.find_first_of("_("))))});
    }

    void read_header(std::vector<std::string_view> words, const LocaleClock& clock, std::size_t number) {
        // Before these stands only the clock, whose word for the afternoon may look like a heading.
        const auto first = std::ranges::find_if(words, [](auto word) { return word == "CPU" || word == "runq-sz"; });
        const auto clock_words = first == words.end() ? 0 : first - words.begin();
        std::vector<std::string> header{"time"};
        header.insert(header.end(), words.begin() + clock_words, words.end());
        // mpstat also has a section for each NUMA node.
        is_inside_ = has_heading(header, heading_) && (has_heading(header, "cpu") || !has_heading(header, "node"));
        if (!is_inside_) return;
        has_topology_ = header.size() > 5 && header[2] == "CORE";
        if (has_topology_) header.erase(header.begin() + 2, header.begin() + 5);
        if (!header_.empty() && header != header_)
            throw InputError(place(number), "these headings differ from those above; make the report with one command");
        header_ = std::move(header);
        clock_words_ = static_cast<std::size_t>(clock_words);
        if (!reports_.back().start) reports_.back().start = clock;
    }

    [[nodiscard]] bool has_cpus() const { return lower_case(header_[1]) == "cpu"; }

    /// Rows for single CPUs count only where there are none for all.
    bool is_used(std::string_view cpu) {
        if (!has_cpus()) return true;
        if (names_one_cpu(cpu)) return !has_all_cpus_;
        if (!std::exchange(has_all_cpus_, true)) {
            rows_.clear();
            for (ReportClocks& report : reports_) report.rows.clear();
        }
        return true;
    }

    [[nodiscard]] std::vector<std::string> cells_of(const Row& row, const std::string& time) const {
        std::vector<std::string> cells{time};
        for (const std::string_view word : split_words(row.after_clock)) {
            if (word == "%") {
                cells.back() += word;
            } else {
                cells.emplace_back(word);
            }
        }
        // They are blank in the row for all CPUs.
        if (has_topology_ && !has_all_cpus_ && cells.size() > 4) cells.erase(cells.begin() + 2, cells.begin() + 5);
        // A report that is still being written may end anywhere, and its figures all have the same decimals.
        const auto decimals = [](std::string_view cell) {
            return cell.size() - std::min(cell.find_first_of(".,"), cell.size());
        };
        const bool is_cut =
            row.lacks_line_end && has_all_cpus_ && decimals(cells.back()) < decimals(cells[cells.size() - 2]);
        if (row.is_last && (cells.size() < header_.size() || is_cut)) {
            cells.resize(has_cpus() ? 2 : 1);
        } else if (cells.size() != header_.size()) {
            throw InputError(place(row.line), fmt::format("this row has {}, but its header has {}",
                                                          counted(cells.size(), "cell"), header_.size()));
        }
        return cells;
    }

    const std::string& file_;
    std::string_view heading_;
    std::vector<std::string> header_;
    std::size_t clock_words_ = 0;  ///< Those that `take_clock` leaves
    bool is_inside_ = false;
    bool has_all_cpus_ = false;
    bool has_topology_ = false;  ///< CORE, SOCK and NODE, of mpstat -T
    std::string machine_;
    std::vector<ReportClocks> reports_{1};
    std::vector<Row> rows_;
};

bool has_header_of_load(std::string_view text) {
    for (const std::string_view word : {"%idle", "%IDLE", "ldavg-1", "LDAVG-1"}) {
        const std::size_t at = text.find(word);
        if (at == std::string_view::npos) continue;
        const std::size_t begin = text.rfind('\n', at) + 1;
        const std::string plain = with_plain_digits_and_spaces(text.substr(begin, text.find('\n', at) - begin));
        std::string_view line = plain;
        if (plain.find_first_of(";|") == std::string::npos && take_clock(line) && is_sar_header(split_words(line)) &&
            std::ranges::any_of(split_words(line), heads_load))
            return true;
    }
    return false;
}

}  // namespace

std::optional<Table> sar_table(std::string_view text, const std::string& file, const TraceSource& source) {
    if (!has_header_of_load(text)) return std::nullopt;
    const std::string plain = with_plain_digits_and_spaces(text);
    return wanted_section([&](std::string_view heading) { return SarSection(file, heading).read(plain, source); }, file,
                          source);
}

std::optional<Table> saved_sar_table(const Sheet& sheet, const TraceSource& source) {
    constexpr std::size_t sampled = 500;
    const auto is_header = [&](const Sheet::Row& row) {
        return is_clock(sheet.cell(row, 0)) && std::ranges::any_of(sheet.cells(row), heads_load);
    };
    if (std::ranges::none_of(std::span(sheet.rows()).first(std::min(sheet.rows().size(), sampled)), is_header))
        return std::nullopt;
    std::string text;
    std::size_t line = 1;
    for (const Sheet::Row& row : sheet.rows()) {
        text.append(row.line - std::exchange(line, row.line), '\n');
        if (!row.is_comment) text += join(sheet.cells(row), " ");
    }
    return sar_table(text + '\n', sheet.file(), source);
}

}  // namespace loadstone
