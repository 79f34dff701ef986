#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/base/problem.hpp"

namespace loadstone {

/// A user's file cut into rows and cells, at whichever usual separator it has. A JSON list of objects is cut likewise.
class Sheet {
public:
    /// A line that is not blank.
    struct Row {
        std::uint32_t first_cell;
        std::uint32_t cells;  ///< Without the empty ones at the end
        std::uint32_t line;
        bool is_comment;  ///< Its cells are what follows the `#`
    };

    /// `text` is plain text, as `as_plain_text` gives it; `file` is for messages.
    Sheet(std::string text, std::string file);
    /// An empty one, for rows that are already cut.
    explicit Sheet(std::string file) : file_(std::move(file)) {}

    /// The places of a sheet's rows are all lines, or all keys.
    Row add_row(const std::vector<std::string>& cells, const SourceLocation& place);

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    /// Empty past the row's end.
    [[nodiscard]] std::string_view cell(const Row& row, std::size_t column) const {
        if (column >= row.cells) return {};
        const Cell& found = cells_[row.first_cell + column];
        return {text_.data() + found.begin, found.size};
    }
    [[nodiscard]] std::vector<std::string> cells(const Row& row) const;
    [[nodiscard]] SourceLocation place(const Row& row) const;
    /// Between spaces no cell is empty, and a heading of two words is two cells.
    [[nodiscard]] bool is_split_at(char separator) const { return separator_ == separator; }

private:
    /// Half the size of a string_view, which counts with ten million rows.
    struct Cell {
        std::uint32_t begin;
        std::uint32_t size;
    };

    void split_rows();
    /// Takes its quotes off, in place.
    Cell plain_cell(std::string_view written);

    std::string text_;
    std::string file_;
    bool is_json_ = false;
    char separator_ = '\t';
    std::vector<Cell> cells_;
    std::vector<Row> rows_;
    std::vector<std::string> keys_;  ///< Of added rows, by their `line` from 1
};

}  // namespace loadstone
