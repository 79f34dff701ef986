#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/tables/sheet.hpp"

namespace loadstone {

/// Which rows of a sheet are the table.
struct TableOutline {
    std::vector<std::string> header;  ///< Empty if there is none
    std::vector<Sheet::Row> rows;
    std::string titles{};  ///< The words above the header, comments too
    /// A monitor wrote it, row after row, so a time that goes back tells of a clock that was set back.
    bool is_report = false;
    /// The column that names what is measured, where headings only say `Average` or `value`.
    std::optional<std::size_t> metric_column{};
};

/// Tells the data from titles, comments, and a header that may be commented out, repeated, or have units below it.
TableOutline find_outline(const Sheet& sheet);

}  // namespace loadstone
