#include "sim/tables/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/tables/cells.hpp"
#include "sim/tables/json_rows.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {
namespace {

constexpr char any_space = ' ';
constexpr char no_separator = '\n';

/// `#1,5` may be the row of task #1, or a row that was commented out.
bool may_be_numbered_row(std::string_view line) { return line.size() > 1 && line[0] == '#' && is_digit(line[1]); }

bool is_comment(std::string_view line) {
    return line.starts_with('#') && !begins_with_missing_number(line) && !may_be_numbered_row(line);
}

bool is_blank(std::string_view line) { return line.empty() || line.starts_with("sep="); }

/// Between spaces, whether a word belongs to the cell before it: `50 %`, `time [s]`, `2014-02-14 2:27 PM`.
bool continues_cell(std::string_view cell, std::string_view word) {
    if (word == "%") return true;
    if (word.starts_with('[') || word.starts_with('(')) return is_letter(cell.back());
    if (is_letter(cell.front())) return cell.size() == 4 && lower_case(cell) == "date" && lower_case(word) == "time";
    if (cell.find(':') != std::string_view::npos) return !is_digit(word.front()) && may_follow_clock(word);
    return word.find(':') != std::string_view::npos && is_clock(word) && is_written_time(cell);
}

/// A separator inside double quotes is part of its cell.
void split_cells(std::string_view line, char separator, std::vector<std::string_view>& cells) {
    const bool at_spaces = separator == any_space;
    cells.clear();
    bool quoted = false;
    std::size_t begin = 0;
    for (std::size_t i = 0; i <= line.size(); ++i) {
        if (i < line.size() && line[i] == '"') quoted = !quoted;
        if (i < line.size() && (quoted || !(at_spaces ? is_space(line[i]) : line[i] == separator))) continue;
        const std::string_view cell = trim(line.substr(begin, i - begin));
        begin = i + 1;
        if (at_spaces && cell.empty()) continue;
        if (at_spaces && !cells.empty() && continues_cell(cells.back(), cell)) {
            cells.back() = {cells.back().data(), cell.data() + cell.size()};
        } else {
            cells.push_back(cell);
        }
    }
    for (std::string_view& cell : cells) {
        if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') cell = trim(cell.substr(1, cell.size() - 2));
    }
}

bool has_one_decimal_comma(std::string_view cell) {
    return looks_numeric(cell) && std::ranges::count(cell, ',') == 1 && cell.find('.') == std::string_view::npos &&
           !cell.starts_with(',') && !cell.ends_with(',');
}

/// True for a lone heading above numbers with at most one comma each: one column with decimal commas.
bool is_one_headed_column(const std::vector<std::string_view>& lines) {
    const auto first_data = std::ranges::find_if(lines, looks_numeric);
    if (first_data == lines.begin() || first_data == lines.end()) return false;
    std::vector<std::string_view> words;
    split_cells(*(first_data - 1), any_space, words);
    return words.size() == 1 && (first_data - 1)->find(',') == std::string_view::npos &&
           std::all_of(first_data, lines.end(), [](std::string_view line) {
               return line.find(',') == std::string_view::npos ? looks_numeric(line) : has_one_decimal_comma(line);
           });
}

/// As `sar` writes in much of Europe: `20:02:54  all  3,00  96,87`.
bool has_decimal_commas_between_spaces(std::string_view line) {
    const std::vector<std::string_view> words = split_words(line);
    const auto has_comma = [](std::string_view word) { return word.find(',') != std::string_view::npos; };
    const auto commas = std::ranges::count_if(words, has_comma);
    if (commas == 0 || std::ranges::count_if(words, has_one_decimal_comma) != commas) return false;
    return commas > 1 || (!has_comma(words.front()) && is_figure(words.front()) &&
                          is_digit((std::ranges::find_if(words, has_comma) - 1)->front()));
}

bool divides(char separator, std::string_view line) {
    std::vector<std::string_view> cells;
    split_cells(line, separator, cells);
    if (separator == '\t' && cells.front().ends_with(',')) return false;
    if (separator == ',' && has_decimal_commas_between_spaces(line)) return false;
    return cells.size() > 1 && !(separator == any_space && (unit_of(line) || is_written_time(line)));
}

/// The separator of most lines near the end of the table's beginning, which is past any titles. The comma comes after
/// the others because it may be a decimal mark.
char find_separator(std::string_view text) {
    std::vector<std::string_view> lines;
    for (const std::string_view line : split(text.substr(0, 1U << 20U), '\n')) {
        if (!is_blank(trim(line)) && !is_comment(trim(line))) lines.push_back(line);
    }
    std::vector<std::string_view> trimmed(lines.size());
    std::ranges::transform(lines, trimmed.begin(), trim);
    if (is_one_headed_column(trimmed)) return no_separator;
    std::erase_if(lines, [](std::string_view line) { return std::ranges::none_of(line, is_digit); });
    const std::span<const std::string_view> sample = std::span(lines).last(std::min<std::size_t>(lines.size(), 200));
    for (const char separator : {';', '\t', '|', ',', any_space}) {
        const auto divided =
            std::ranges::count_if(sample, [&](std::string_view line) { return divides(separator, line); });
        if (divided > 0 && 2 * static_cast<std::size_t>(divided) >= sample.size()) return separator;
    }
    return no_separator;
}

/// Spreadsheets put these between thousands and before a percent sign.
void replace_no_break_spaces(std::string& text) {
    constexpr std::string_view wide = "\u00A0";
    constexpr std::string_view narrow = "\u202F";
    if (text.find(wide) == std::string::npos && text.find(narrow) == std::string::npos) return;
    std::string plain;
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t length = rest.starts_with(wide) ? wide.size() : 0;
        const std::size_t skipped = rest.starts_with(narrow) ? narrow.size() : length;
        plain += skipped > 0 ? ' ' : rest.front();
        rest.remove_prefix(std::max<std::size_t>(skipped, 1));
    }
    text = std::move(plain);
}

}  // namespace

Sheet::Sheet(std::string text, std::string file)
    : text_(std::move(text)), file_(std::move(file)), is_json_(looks_like_json(text_)) {
    if (is_json_) text_ = json_as_rows(text_, file_);
    if (text_.size() >= std::numeric_limits<std::uint32_t>::max())
        throw InputError({file_}, "as UTF-8 it is larger than 4 GiB");
    if (text_.find('\0') != std::string::npos)
        throw InputError({file_}, "this is not text; unpack it or save it as CSV, or print a file of sar with sadf -d");
    replace_no_break_spaces(text_);
    separator_ = is_json_ ? '\t' : find_separator(text_);
    split_rows();
}

void Sheet::split_rows() {
    const auto count_of = [this](char mark) { return static_cast<std::size_t>(std::ranges::count(text_, mark)); };
    const std::size_t lines = count_of('\n') + 1;
    rows_.reserve(lines);
    // Growing by steps would copy them. Runs of spaces make the count too high, hence the limit.
    cells_.reserve(std::min(lines + count_of(separator_), text_.size() / 2));
    std::vector<std::string_view> cells;
    std::string_view rest = text_;
    for (std::uint32_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
        const std::string_view content = trim(line);
        if (is_blank(content)) continue;
        if (may_be_numbered_row(content)) {
            throw InputError({file_, {}, number},
                             "put a space after the # if this is a comment, or the cell in quotes if it is data");
        }
        const bool commented = is_comment(content);
        split_cells(commented ? content.substr(1) : line, separator_, cells);
        // In a single column, that is how a missing value is told from a blank line.
        const std::size_t least = content == R"("")" && separator_ == no_separator ? 1 : 0;
        while (cells.size() > least && cells.back().empty()) cells.pop_back();
        if (cells.empty()) continue;
        rows_.push_back(
            {static_cast<std::uint32_t>(cells_.size()), static_cast<std::uint32_t>(cells.size()), number, commented});
        for (const std::string_view cell : cells)
            cells_.push_back(
                {static_cast<std::uint32_t>(cell.data() - text_.data()), static_cast<std::uint32_t>(cell.size())});
    }
}

std::vector<std::string> Sheet::cells(const Row& row) const {
    std::vector<std::string> all;
    all.reserve(row.cells);
    for (std::size_t column = 0; column < row.cells; ++column) all.emplace_back(cell(row, column));
    return all;
}

SourceLocation Sheet::place(const Row& row) const {
    if (is_json_) return {file_, fmt::format("item {}", row.line - 1)};
    return {file_, {}, row.line};
}

}  // namespace loadstone
