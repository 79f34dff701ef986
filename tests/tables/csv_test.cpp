#include "sim/tables/csv.hpp"

#include <sstream>

#include "support/testing.hpp"

namespace loadstone {

TEST_CASE("a CSV row quotes text, defuses formulas, and leaves numbers alone") {
    CHECK(CsvRow()
              .text("a,\"b\"")
              .text("=1")
              .text(" @x")
              .number(-1.5)
              .number(std::optional<double>())
              .text("it's")
              .line() == "\"a,\"\"b\"\"\",'=1,' @x,-1.5,,it's\n");
}

TEST_CASE("a CSV row reads back as it was given, and a torn one not at all") {
    const std::vector<std::string> cells{"", "'", "'=1", "-", "two\nlines", "\"", "\"\"", "\t+"};
    CsvRow row;
    for (const std::string& cell : cells) row.text(cell);
    const std::string line = row.line();
    std::istringstream whole(line + line);
    CHECK(csv_cells(read_csv_row(whole).value()) == cells);
    for (std::size_t length = 0; length < line.size(); ++length) {
        std::istringstream torn(line.substr(0, length));
        CHECK_FALSE(read_csv_row(torn));
    }
}

}  // namespace loadstone
