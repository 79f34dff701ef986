#include "sim/tables/csv.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/tables/csv_record.hpp"

namespace loadstone {
namespace {

/// Also true behind apostrophes, so that taking one apostrophe off always gives the text back.
bool looks_like_formula(std::string_view text) {
    const std::size_t first = text.find_first_not_of("' ");
    return first != std::string_view::npos &&
           std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

}  // namespace

CsvRow& CsvRow::text(std::string_view text) {
    // A spreadsheet may also split at a semicolon or a tab, and take what follows for a cell.
    const bool quoted = text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
    line_ += quoted ? ",\"" : ",";
    if (looks_like_formula(text)) line_ += '\'';
    for (const char c : text) line_.append(c == '"' ? 2 : 1, c);
    if (quoted) line_ += '"';
    return *this;
}

CsvRow& CsvRow::number(double number) {
    line_ += fmt::format(",{}", number);
    return *this;
}

CsvRow& CsvRow::number(std::size_t number) {
    line_ += fmt::format(",{}", number);
    return *this;
}

std::optional<std::string> read_csv_row(std::istream& file) {
    std::string row;
    CsvRecord record;
    for (std::string line; std::getline(file, line) && !file.eof();) {
        row += line + '\n';
        // Only a quote can open a cell of several lines, or close it.
        if (line.find('"') != std::string::npos) record.read(row, ",");
        if (record.fault != CsvRecord::Fault::open_quote) return row;
    }
    return std::nullopt;
}

std::vector<std::string> csv_cells(std::string_view row) {
    CsvRecord record;
    record.read(row, ",");
    std::vector<std::string> cells(record.cells.size());
    std::ranges::transform(record.cells, cells.begin(), unquoted);
    for (std::string& cell : cells) {
        if (cell.starts_with('\'') && looks_like_formula(cell)) cell.erase(0, 1);
    }
    return cells;
}

}  // namespace loadstone
