// A banner and a header, which come again after each screenful, above rows of whole numbers. The first row has the
// averages since boot. With -t each row ends with a date and a time, under the zone's name. See vmstat(8).

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/platform/traces/monitors/locale_clock.hpp"
#include "sim/platform/traces/monitors/monitors.hpp"
#include "sim/tables/table_builder.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {
namespace {

constexpr std::array<std::string_view, 18> vmstat_headings{
    "r", "b", "swpd", "free", "buff", "cache", "si", "so", "bi", "bo", "in", "cs", "us", "sy", "id", "wa", "st", "gu"};
constexpr std::size_t fewest_vmstat_columns = 16;

bool is_vmstat_banner(std::string_view line) {
    return line.find("----") != std::string_view::npos &&
           std::ranges::count_if(split_words(line), [](std::string_view word) { return word.ends_with('-'); }) >= 4;
}

/// The headings, in English unless they are its variants for -a; none if the line is not the header.
std::vector<std::string> vmstat_header(std::string_view line, bool follows_banner) {
    if (!follows_banner && line.find("swpd") == std::string_view::npos) return {};
    const std::vector<std::string_view> words = split_words(line);
    const auto swap = std::ranges::find(words, "swpd");
    if (swap - words.begin() >= 2 && words.end() - swap >= std::ssize(vmstat_headings) - 4 && swap[12] == "id")
        return {swap - 2, words.end()};
    // Translations keep the order, and all keep sy.
    if (!follows_banner || words.size() < fewest_vmstat_columns || words[13] != "sy") return {};
    return {vmstat_headings.begin(), vmstat_headings.end()};
}

struct VmstatRow {
    std::string time;
    bool has_time_first;  ///< As `ts` or `awk` adds it
    std::vector<std::string_view> figures;
    std::size_t line;
    bool follows_header;
};

VmstatRow vmstat_row(std::string_view line, std::size_t number, bool follows_header) {
    std::vector<std::string_view> words = split_words(line);
    const auto is_count = [](std::string_view word) { return std::ranges::all_of(word, is_digit); };
    // The longest run of counts, since a date may have some too.
    auto first = words.end();
    auto last = words.end();
    for (auto begin = words.begin(); (begin = std::find_if(begin, words.end(), is_count)) != words.end();) {
        const auto end = std::find_if_not(begin, words.end(), is_count);
        if (end - begin > last - first) std::tie(first, last) = std::pair(begin, end);
        begin = end;
    }
    const bool has_time_first = first != words.begin();
    return {has_time_first ? join({words.begin(), first}, " ") : join({last, words.end()}, " "),
            has_time_first,
            {first, last},
            number,
            follows_header};
}

/// The time of day between two rows, if they have one.
std::optional<Seconds> vmstat_gap(const std::vector<VmstatRow>& rows, std::size_t later) {
    if (later == 0 || later >= rows.size()) return std::nullopt;
    const std::optional<Seconds> from = split_time(rows[later - 1].time).clock;
    const std::optional<Seconds> to = split_time(rows[later].time).clock;
    return from && to ? std::optional(std::fmod(*to - *from + one_day, one_day)) : std::nullopt;
}

/// A header that comes again may be that of a new run, which shows only if the row below it is out of step.
std::vector<bool> rows_since_boot(const std::vector<VmstatRow>& rows, const std::string& file,
                                  const TraceSource& source) {
    if (std::ranges::all_of(rows, &VmstatRow::follows_header))
        throw InputError({file}, "it has only the averages since boot; give vmstat a delay, as in vmstat -t 60");
    constexpr std::size_t fewest_on_a_screen = 10;
    std::vector<bool> since_boot(rows.size());
    since_boot.front() = true;
    std::optional<std::size_t> screenful;
    std::size_t top = 0;
    bool has_warned = false;
    for (std::size_t row = 1; row < rows.size(); ++row) {
        if (!rows[row].follows_header) continue;
        const std::size_t count = row - std::exchange(top, row);
        const std::optional<Seconds> gap = vmstat_gap(rows, row);
        const std::optional<Seconds> step = vmstat_gap(rows, count > 1 ? row - 1 : row + 1);
        since_boot[row] = gap && step && (*gap == 0 || std::abs(*gap - *step) > 1.5);
        if (!screenful) screenful = count;
        if (since_boot[row] || (count >= fewest_on_a_screen && count == screenful) || std::exchange(has_warned, true))
            continue;
        source.inputs.warn(
            {file, {}, rows[row].line},
            "this row is read as a sample; if a new run of vmstat begins here, it has the averages since "
            "boot, so remove it and those like it");
    }
    return since_boot;
}

Table table_of_vmstat_rows(std::vector<std::string> header, const std::vector<VmstatRow>& rows, const std::string& file,
                           const TraceSource& source) {
    if (rows.empty()) throw InputError({file}, "there are no rows of numbers in it");
    const VmstatRow& first = rows.front();
    // Seconds since 1970 in front pass for one more count.
    const bool has_epoch = first.time.empty() && !first.figures.empty() && first.figures.front().size() == 10;
    if (has_epoch) header.insert(header.begin(), "time");
    const std::size_t width = std::clamp(first.figures.size(), fewest_vmstat_columns, header.size());
    header.resize(width);
    if (!first.time.empty()) header.insert(first.has_time_first ? header.begin() : header.end(), "time");

    const std::vector<bool> since_boot = rows_since_boot(rows, file, source);
    TableBuilder table(file, {.header = header, .is_report = true});
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const VmstatRow& row = rows[i];
        const bool is_whole = row.figures.size() == width && row.time.size() + 1 >= first.time.size() &&
                              row.time.empty() == first.time.empty();
        if (!is_whole && i + 1 < rows.size())
            throw InputError({file, {}, row.line},
                             fmt::format("this is not a row of vmstat's {} numbers{}; mend it, or remove it", width,
                                         first.time.empty() ? "" : " and a time"));
        if (!is_whole) source.inputs.warn({file, {}, row.line}, "this last row is not whole, and is left out");
        if (!is_whole || since_boot[i]) continue;
        std::vector<std::string> cells(row.figures.begin(), row.figures.end());
        if (!row.time.empty()) cells.insert(first.has_time_first ? cells.begin() : cells.end(), row.time);
        table.add_row(cells, {file, {}, row.line});
    }
    return table.finish();
}

/// Above its banner or header stand at most a few titles.
bool may_be_vmstat(std::string_view text) {
    const std::string_view beginning = text.substr(0, 4096);
    return beginning.find("swpd") != std::string_view::npos || beginning.find("----") != std::string_view::npos;
}

}  // namespace

std::optional<Table> vmstat_table(std::string_view text, const std::string& file, const TraceSource& source) {
    if (!may_be_vmstat(text)) return std::nullopt;
    const std::string plain = with_plain_digits_and_spaces(text);
    std::vector<std::string> header;
    std::vector<VmstatRow> rows;
    bool follows_banner = false;
    bool follows_header = false;
    std::size_t number = 0;
    for (const std::string_view whole : split(plain, '\n')) {
        ++number;
        const std::string_view line = trim(whole);
        if (line.empty()) continue;
        if (std::vector<std::string> found = vmstat_header(line, std::exchange(follows_banner, is_vmstat_banner(line)));
            !found.empty()) {
            if (header.empty()) header = std::move(found);
            follows_header = true;
        } else if (!follows_banner && !header.empty() && !line.starts_with('#')) {
            rows.push_back(vmstat_row(line, number, std::exchange(follows_header, false)));
        }
    }
    if (header.empty()) return std::nullopt;
    return table_of_vmstat_rows(std::move(header), rows, file, source);
}

}  // namespace loadstone
