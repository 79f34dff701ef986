#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace loadstone {

/// Finds the columns of a CSV file that Loadstone wrote by their headings, since another release may have had other
/// ones. Rows and headers come with their line ends.
class ColumnOrder {
public:
    ColumnOrder(std::string_view found_header, std::string_view wanted_header);

    [[nodiscard]] bool is_as_wanted() const { return is_as_wanted_; }
    [[nodiscard]] bool has(std::string_view heading) const;
    /// The headings that were wanted and not found.
    [[nodiscard]] const std::vector<std::string>& missing() const { return missing_; }
    /// Those that were found and not wanted.
    [[nodiscard]] std::vector<std::string> unknown() const;
    /// The row as it would stand under the wanted header, with an empty cell where the file has no column. Nothing if
    /// it has another number of cells than its header.
    [[nodiscard]] std::optional<std::string> arrange(std::string row) const;

private:
    bool is_as_wanted_;
    std::vector<std::string> found_;
    std::vector<std::string> missing_;
    std::vector<std::size_t> places_;  ///< For each wanted heading, among those found; or their number
};

}  // namespace loadstone
