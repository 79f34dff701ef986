#include "sim/tables/table.hpp"

#include "support/testing.hpp"

namespace loadstone {
namespace {

std::vector<double> last_column(const std::string& text) {
    const Table table(text, "t.csv");
    return table.amounts(table.columns() - 1, Unit::flops);
}

}  // namespace

TEST_CASE("a table reads the same however it was saved") {
    const std::string text = GENERATE(
        as<std::string>(), "id,cost\n1,1.5\n2,2000\n", "id;cost\n1;1,5\n2;2000", "id\tcost\n1\t1.5\n2\t2e3\n",
        "id | cost\n1 | 1.5\n2 | 2kf\n", "  1   1.5\n  2  2000\n", "1.5\n2 kf\n",
        "Costs of run 7,\n,\nid,cost\n1,1.5\n\n,\n2,2000,\n", "# note\nsep=;\nid;cost\na;1,5\nb;2.000\n",
        "\"id\",\"cost\"\n\"a, b\",\"1.5\"\n\"c\",\"2,000\"\n", "cost\n1,5\n2000\n", "My costs\ncost\n1.5\n2 000\n",
        "cost;cost\n1,5;1,5\n2 000;2 000\n", "id,\tcost\na,\t1.5\nb,\t2000\n", R"([{"cost": 1.5}, {"cost": "2kf"}])");
    INFO(text);
    CHECK(last_column(text) == std::vector<double>{1.5, 2000});
}

TEST_CASE("quoted cells are as RFC 4180 has them") {
    const char separator = GENERATE(',', ';', '\t', '|', ' ');
    const std::string name =
        GENERATE(as<std::string>(), "a\nb", "1;2\n3;4\n5;6\n7;8", "1,2\n\n# 3\n#4", R"(say "hi", 5)");
    std::string written;
    for (const char c : name) written.append(c == '"' ? 2 : 1, c);
    const Table table(fmt::format("name{0}cost\n\"{1}\"{0}1\n5\"x{0}2\n", separator, written), "t.csv");
    INFO(separator << name);
    CHECK(table.cell(0, 0) == name);
    CHECK(table.cell(1, 0) == R"(5"x)");
    CHECK(table.amounts(1, Unit::flops) == std::vector<double>{1, 2});
    CHECK(table.place(1).line == 3 + static_cast<std::size_t>(std::ranges::count(name, '\n')));
}

TEST_CASE("a quote that is not closed swallows no rows") {
    CHECK_THROWS_WITH(last_column("id,cost\na,1\n\"b,2\nc,3\n"), says("t.csv:3: a quote opens a cell"));
    CHECK_THROWS_WITH(last_column("id,cost\n\"a,1\nb,2\n\"c\",3\n"), says("t.csv:2: a quote opens a cell"));
}

TEST_CASE("a table that could be misread is refused, with the line") {
    CHECK_THROWS_WITH(last_column("id,cost\n1,5\n2,n/a\n"), says(R"(t.csv:3: "n/a" in column "cost" is not a number)"));
    CHECK_THROWS_WITH(last_column("id;cost\n1;1,234\n"), says("decimal comma or a thousands separator"));
    CHECK_THROWS_WITH(last_column("id;cost\n1;5\n2;2.000\n"), says("decimal point or a thousands separator"));
    CHECK_THROWS_WITH(last_column("id,cost\n1,5\n2,\n"), says(R"(t.csv:3: column "cost" is empty)"));
    CHECK_THROWS_WITH(last_column("1,2\n3,4,5\n"), says("t.csv:2: this row has 3 cells"));
    CHECK_THROWS_WITH(last_column("1\n-2\n"), says("t.csv:2: \"-2\" in column 1 is negative"));
    CHECK_THROWS_WITH(last_column("id,cost\na,1\nTotal,1\n"), says("t.csv:3: this last row looks like a total"));
    CHECK_THROWS_WITH(last_column("id,cost\na,1\nb,1\n,2\n"), says("t.csv:4: this last row looks like a total"));
    CHECK_THROWS_WITH(last_column("cost\nunknown\n5\n"), says("t.csv:2: \"unknown\""));
    CHECK_THROWS_WITH(last_column("id,cost\na,?\nb,5\n"), says("t.csv:2: \"?\" in column \"cost\""));
    CHECK_THROWS_WITH(last_column("1gf\n2Gf\n"), says("t.csv:1: \"1gf\""));
    CHECK_THROWS_WITH(last_column("id,cost\n#1,5\n2,6\n"), says("t.csv:2: put a space after the #"));
    CHECK_THROWS_WITH(last_column("1\n#DIV/0!\n2\n"), says("t.csv:2: \"#DIV/0!\""));
    CHECK_THROWS_WITH(last_column("NaN\n2\n"), says("t.csv:1: \"NaN\""));
    CHECK_THROWS_WITH(last_column("id,cost\n"), says("no rows of numbers"));
}

}  // namespace loadstone
