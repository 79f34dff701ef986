#include "sim/study/paper_table.hpp"

#include <fmt/core.h>

#include "sim/settings/checking.hpp"
#include "sim/study/figure.hpp"

namespace loadstone {

const ParameterType& paper_table_shape() {
    using namespace shape;
    static const ParameterType row =
        object({{"name", text(), required, "What formulas call it."},
                {"scenario", path(), required, ""},
                {"strategy", text(), no_default, "Its label, if the scenario has several."},
                {"where", any_object(), "{}", "Its other swept values."},
                {"published", list(amount()), required, "The paper's time in each column."}});
    static const ParameterType table =
        object({{"name", text(), required, "What formulas call all its rows."},
                {"path", text(), required, "What is swept along a row."},
                {"columns", list(anything()), required, "Its values."},
                {"inputs", whole(0, 1e6), "0", "How many columns, the first ones, gave parameters."},
                {"rows", list(row), required, ""}});
    return table;
}

std::vector<TableCell> cells_of_table(const Value& table) {
    const std::vector<Value>& columns = table["columns"].items();
    std::vector<TableCell> cells;
    for (const Value& row : table["rows"].items()) {
        const std::vector<Value>& published = row["published"].items();
        if (published.size() != columns.size())
            row["published"].reject(fmt::format("expected {} numbers, one for each column", columns.size()));
        for (std::size_t column = 0; column < columns.size(); ++column) {
            Value where = row["where"];
            where.set(table["path"].text(), columns[column]);
            Value figure = row;
            figure.erase("published");
            figure.set("where", where);
            Problems checked_before;
            cells.push_back({table["name"].text(), row["name"].text(), brief(columns[column]),
                             published[column].number(), check(figure_shape(), figure, checked_before),
                             column < table["inputs"].count()});
        }
    }
    return cells;
}

}  // namespace loadstone
