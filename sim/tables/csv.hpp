#pragma once

#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The CSV that Loadstone writes (RFC 4180, with \n line ends), and reads back. Users' tables are read by Table.

namespace loadstone {

/// Builds one row.
class CsvRow {
public:
    /// Text that a spreadsheet would take for a formula gets an apostrophe in front.
    CsvRow& text(std::string_view text);
    /// In the fewest digits that read back as the same number.
    CsvRow& number(double number);
    CsvRow& number(std::size_t number);
    template <class Number>
    CsvRow& number(const std::optional<Number>& figure) {
        return figure ? number(*figure) : text("");
    }

    /// With its line end.
    [[nodiscard]] std::string line() const { return line_.substr(1) + '\n'; }

private:
    std::string line_;  ///< With a comma before each cell
};

/// The next row, with its line end. Nothing if the file ends before the row does.
std::optional<std::string> read_csv_row(std::istream& file);
/// The cells of such a row, as they were given to CsvRow.
std::vector<std::string> csv_cells(std::string_view row);

}  // namespace loadstone
