#include "sim/base/text.hpp"

#include "sim/base/random.hpp"
#include "sim/base/units.hpp"
#include "sim/os/files.hpp"
#include "support/testing.hpp"

namespace loadstone {

TEST_CASE("names sort naturally") {
    CHECK(natural_less("node-2", "node-10"));
    CHECK_FALSE(natural_less("node-10", "node-2"));
    CHECK(natural_less("node", "node-1"));
    CHECK(natural_less("a99999999999999999999998", "a99999999999999999999999"));
    CHECK(natural_less("n01", "n1") != natural_less("n1", "n01"));
}

TEST_CASE("only the star is special in a pattern") {
    CHECK(matches_pattern("sparc-4", "sparc*"));
    CHECK(matches_pattern("a.b.c", "*.b*c"));
    CHECK(matches_pattern("n[1]?", "n[1]?"));
    CHECK_FALSE(matches_pattern("n1", "n?"));
    CHECK_FALSE(matches_pattern("aba", "ab*ba"));
}

TEST_CASE("quantities take SimGrid's units") {
    CHECK(parse_quantity("50us", Unit::seconds) == 50e-6);
    CHECK(parse_quantity("2m", Unit::seconds) == 120);
    CHECK(parse_quantity("2Gf", Unit::flops) == 2e9);
    CHECK(parse_quantity("1e3flops", Unit::flops) == 1000);
    CHECK(parse_quantity("2Ef", Unit::flops) == 2e18);
    CHECK(parse_quantity("100Mbps", Unit::bandwidth) == 12.5e6);
    CHECK(parse_quantity("17 kB", Unit::bytes) == 17000);
    CHECK(parse_quantity("1KiB", Unit::bytes) == 1024);
    for (const char* wrong : {"1Gf", "1,5MB", "1KB", "inf", "nan", "1e999", "MB", ""})
        CHECK_FALSE(parse_quantity(wrong, Unit::bytes));
}

TEST_CASE("a near word is suggested, and a far one is not") {
    const std::vector<std::string> kinds{"static", "cyclic", "work-queue"};
    CHECK(nearest("sattic", kinds) == "static");
    CHECK(nearest("Work_Queue", kinds) == "work-queue");
    CHECK(nearest("queue", kinds) == "work-queue");
    CHECK(nearest("guided", kinds).empty());
}

TEST_CASE("text is read alike in every encoding") {
    using namespace std::string_literals;
    CHECK(as_plain_text("\xEF\xBB\xBFx\r\ny\rz") == "x\ny\nz");
    CHECK(as_plain_text("\xFF\xFEx\0\xB5\0"s) == "xµ");
    CHECK(as_plain_text("\xFE\xFF\0x\0\xB5"s) == "xµ");
    CHECK(as_plain_text("x\xB5") == "xµ");
    CHECK(as_plain_text("caf\xE9") == "café");
    CHECK(as_plain_text("x\0\xB5\0"s) == "xµ");
    CHECK(as_plain_text("").empty());
}

TEST_CASE("a random stream is SplitMix64, and depends on its whole key") {
    // A key is the generator's first output from that seed. For 1234567, the reference implementation gives this.
    CHECK(StreamKey(1234567).hash() == 6457827717110365317U);
    const StreamKey root(1);
    CHECK(root.with("ab").with("c").hash() != root.with("a").with("bc").hash());
    CHECK(root.with_number(1).with_number(2).hash() != root.with_number(2).with_number(1).hash());
    CHECK(StreamKey(1).with_number(2).hash() != StreamKey(2).with_number(1).hash());
}

}  // namespace loadstone
