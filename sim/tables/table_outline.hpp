#pragma once

#include <string>
#include <vector>

#include "sim/tables/sheet.hpp"

namespace loadstone {

/// Which rows of a sheet are the table.
struct TableOutline {
    /// The day of the rows below a line, which have only times of day.
    struct Date {
        std::size_t line;
        std::string text;
    };

    std::vector<std::string> header;  ///< Empty if there is none
    std::vector<Sheet::Row> rows;
    std::string titles{};  ///< The words above the header, comments too
    std::vector<Date> dates{};
};

/// Tells the data from titles, comments, and a header that may be commented out, repeated, or have units below it.
TableOutline find_outline(const Sheet& sheet);

}  // namespace loadstone
