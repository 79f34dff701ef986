#pragma once

#include <string>
#include <vector>

#include "sim/settings/parameter.hpp"

namespace loadstone {

/// One execution time in a paper's table.
struct TableCell {
    std::string table;
    std::string row;
    std::string column;
    double published;
    Value figure;   ///< What measures it, as in `figure_shape`
    bool is_input;  ///< A parameter was taken from it, so no formula counts it
};

const ParameterType& paper_table_shape();
/// Row by row.
std::vector<TableCell> cells_of_table(const Value& table);

}  // namespace loadstone
