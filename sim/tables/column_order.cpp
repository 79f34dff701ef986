#include "sim/tables/column_order.hpp"

#include <algorithm>

#include "sim/tables/csv.hpp"
#include "sim/tables/csv_record.hpp"

namespace loadstone {

ColumnOrder::ColumnOrder(std::string_view found_header, std::string_view wanted_header)
    : is_as_wanted_(found_header == wanted_header), found_(csv_cells(found_header)) {
    for (const std::string& heading : csv_cells(wanted_header)) {
        places_.push_back(static_cast<std::size_t>(std::ranges::find(found_, heading) - found_.begin()));
        if (places_.back() == found_.size()) missing_.push_back(heading);
    }
}

bool ColumnOrder::has(std::string_view heading) const { return std::ranges::count(found_, heading) > 0; }

std::vector<std::string> ColumnOrder::unknown() const {
    std::vector<std::string> headings;
    for (std::size_t place = 0; place < found_.size(); ++place) {
        if (std::ranges::count(places_, place) == 0) headings.push_back(found_[place]);
    }
    return headings;
}

std::optional<std::string> ColumnOrder::arrange(std::string row) const {
    if (is_as_wanted_) return row;
    CsvRecord record;
    record.read(row, ",");
    const std::vector<std::string_view>& cells = record.cells;
    if (cells.size() != found_.size()) return std::nullopt;
    std::string arranged;
    for (const std::size_t place : places_) arranged.append(place < cells.size() ? cells[place] : "").append(",");
    arranged.back() = '\n';
    return arranged;
}

}  // namespace loadstone
