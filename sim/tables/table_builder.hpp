#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "sim/tables/table.hpp"

namespace loadstone {

/// Makes a Table of cells that a reader has found in a file of another form.
class TableBuilder {
public:
    /// The outline has no rows yet.
    TableBuilder(std::string file, TableOutline outline)
        : sheet_(std::make_shared<Sheet>(std::move(file))), outline_(std::move(outline)) {}

    void add_row(const std::vector<std::string>& cells, const SourceLocation& place) {
        outline_.rows.push_back(sheet_->add_row(cells, place));
    }
    [[nodiscard]] bool empty() const { return outline_.rows.empty(); }
    [[nodiscard]] Table finish() { return {std::move(sheet_), std::move(outline_)}; }

private:
    std::shared_ptr<Sheet> sheet_;
    TableOutline outline_;
};

}  // namespace loadstone
