#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/units.hpp"
#include "sim/settings/value.hpp"
#include "sim/tables/table_outline.hpp"

namespace loadstone {

/// Rows of numbers as people and spreadsheets save them: any usual separator, quoted cells, decimal commas, comments,
/// empty rows, and titles above an optional header. What could be read in two ways is an InputError.
class Table {
public:
    /// `text` is plain text, as `as_plain_text` gives it; `file` is for messages. A last row of totals is refused.
    Table(std::string text, std::string file);
    Table(std::shared_ptr<const Sheet> sheet, TableOutline outline);

    [[nodiscard]] const std::string& file() const { return sheet_->file(); }
    [[nodiscard]] std::size_t rows() const { return outline_.rows.size(); }
    [[nodiscard]] std::size_t columns() const { return columns_; }
    /// Empty if the table has no header.
    [[nodiscard]] const std::vector<std::string>& header() const { return outline_.header; }
    /// Empty if it has none.
    [[nodiscard]] std::string_view heading(std::size_t column) const;
    [[nodiscard]] const std::string& titles() const { return outline_.titles; }
    [[nodiscard]] bool is_report() const { return outline_.is_report; }
    /// What a column of values measures: its heading, unless the rows name their metric.
    [[nodiscard]] std::string_view metric(std::size_t column) const;
    [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const {
        return sheet_->cell(outline_.rows[row], column);
    }
    [[nodiscard]] SourceLocation place(std::size_t row) const { return sheet_->place(outline_.rows[row]); }
    /// `column "cpu"`, or `column 2`.
    [[nodiscard]] std::string name_of(std::size_t column) const;
    /// `the columns "a", "b" are not read`, of all but these; empty if there are no others.
    [[nodiscard]] std::string unread_columns(const std::vector<std::size_t>& read) const;

    /// The column with this heading, whatever its letter case and its marks between words.
    [[nodiscard]] std::optional<std::size_t> find_column(std::string_view heading) const;
    /// The column that a setting names by its heading or its number from 1.
    [[nodiscard]] std::size_t column(const Value& setting) const;
    /// Whether any of a column's first cells passes the test.
    [[nodiscard]] bool begins_with_any(std::size_t column, bool (*test)(std::string_view)) const;

    /// It may be negative, and a percent sign is passed over.
    [[nodiscard]] double number(std::size_t row, std::size_t column, Unit unit = Unit::none) const;
    /// A whole column as amounts of `unit`, none of them negative.
    [[nodiscard]] std::vector<double> amounts(std::size_t column, Unit unit) const;
    /// Semicolons come of spreadsheets that write 2.000 for two thousand.
    void refuse_points_between_thousands(std::size_t column) const;
    [[noreturn]] void reject(std::size_t row, std::size_t column, std::string_view cause) const;

    /// The same table with only these rows, of which there must be one.
    [[nodiscard]] Table only(const std::vector<std::size_t>& rows) const;
    /// For a table without a header, whose layout is known.
    void name_columns(std::vector<std::string> header) { outline_.header = std::move(header); }

private:
    enum class DecimalMark { point, comma, unclear };

    Table() = default;
    void check_rows();
    void refuse_totals() const;
    void find_decimal_mark();

    std::shared_ptr<const Sheet> sheet_;
    TableOutline outline_;
    std::size_t columns_ = 0;
    DecimalMark decimal_mark_ = DecimalMark::point;
};

}  // namespace loadstone
