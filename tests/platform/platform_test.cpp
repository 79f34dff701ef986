#include "sim/platform/size_factors.hpp"
#include "support/testing.hpp"

namespace loadstone {
namespace {

constexpr const char* one_gigaflop =
    R"("workload": {"kind": "tasks", "count": 1, "cost": "1Gf"}, "strategies": ["static"])";

std::string on_file(std::string_view more = "") {
    return fmt::format(R"("platform": "p.xml", {}{})", one_gigaflop, more);
}

std::vector<std::string> worker_names(const Result& result) {
    std::vector<std::string> names;
    names.reserve(result.workers.size());
    for (const WorkerResult& worker : result.workers) names.push_back(worker.name);
    return names;
}

}  // namespace

TEST_CASE("a generated route crosses two links on a switch, one on a bus, and one for each bit in a hypercube") {
    const Lab lab;
    const auto time_on = [&lab](std::string_view kind, std::string_view worker) {
        return lab.time_of(fmt::format(
            R"("platform": {{"kind": "{}", "workers": 8, "bandwidth": "1MBps", "latency": 0.1}}, "workers": "{}",
            "workload": {{"kind": "tasks", "costs": [0], "input_bytes": "1MB"}}, "strategies": ["static"])",
            kind, worker));
    };
    CHECK(time_on("switch", "worker-3") == about(1 + 2 * 0.2));
    CHECK(time_on("bus", "worker-3") == about(1 + 2 * 0.1));
    CHECK(time_on("hypercube", "worker-4") == about(1 + 2 * 0.1));
    CHECK(time_on("hypercube", "worker-7") == about(1 + 2 * 0.3));
}

TEST_CASE("generated speeds are cycled, and the master has the first") {
    // The master's two messages cost 1 Gf each at 2 Gf/s; worker-2 has 2 Gf/s again, for two messages and the task.
    CHECK(
        Lab().time_of(fmt::format(R"("platform": {{"kind": "bus", "workers": 3, "speed": ["2Gf", "7Gf"], "latency": 0}},
        "workers": "worker-2", "messages": {{"cpu_flops": "1Gf"}}, {})",
                                  one_gigaflop)) == about(2.5));
}

TEST_CASE("the master and the workers are chosen in natural order") {
    const Lab lab;
    lab.write("p.xml", R"(<platform version="4.1"><zone id="z" routing="Vivaldi">
        <host id="n-10" speed="1Gf" coordinates="0 0 1"/><host id="n-2" speed="1Gf" core="2" coordinates="0 1 1"/>
        <host id="the master" speed="1Gf" coordinates="1 0 1"/><host id="a&amp;b" speed="1Gf" coordinates="1 1 1"/></zone></platform>)");
    using Names = std::vector<std::string>;
    CHECK(worker_names(lab.run(on_file())) == Names{"a&b", "n-2/0", "n-2/1", "n-10"});
    CHECK(worker_names(lab.run(on_file(R"(, "workers": ["n-10", "*"], "worker_count": 3)"))) ==
          Names{"n-10", "a&b", "n-2/0"});
    CHECK(worker_names(lab.run(on_file(R"(, "master": "n-2")"))) == Names{"a&b", "n-10", "the master"});
    CHECK_THAT(lab.problems(on_file(R"(, "master": "n-3")")),
               says(R"(s.json: master: p.xml has no host "n-3"; did you mean "n-2"?)"));
    CHECK_THAT(lab.problems(on_file(R"(, "workers": ["x*"])")),
               says(R"(workers[0]: p.xml has no host that matches "x*")"));
    CHECK_THAT(lab.problems(on_file(R"(, "workers": "the master")")), says("is the master's host"));
    CHECK_THAT(lab.problems(on_file(R"(, "worker_count": 5)")), says("5 is more than the 4 workers"));
}

TEST_CASE("XML that SimGrid takes, or should, is read") {
    const Lab lab;
    lab.write("traces/half.txt", "0 0.5\n");
    lab.write("p.xml",
              "\xEF\xBB\xBF\n<?xml version='1.0'?>\n"
              R"(<platform version="4"><!-- it's "odd" --><AS id="z" routing="Full">
        <host id="master" speed="1e9"speed_file="traces/half.txt"/><host id="a" speed="9Gf, 2 Gf"pstate="1" speed_file='traces/half.txt'/>
        <link id="l" bandwidth="1MBps"/><route src="master" dst="a"><link_ctn id="l"/></route></AS></platform>)");
    CHECK(lab.time_of(on_file()) == about(1));
}

TEST_CASE("inline traces act like files, and one may serve several hosts") {
    const Lab lab;
    lab.write_platform(R"(<host id="master" speed="1Gf"/><host id="a" speed="1Gf"/><link id="l" bandwidth="1MBps"/>
        <route src="master" dst="a"><link_ctn id="l"/></route>
        <trace_connect kind="SPEED" trace="t" element="a"/><trace_connect kind="SPEED" trace="t" element="master"/>)",
                       "<trace id=\"t\" periodicity=\"1\">\n0 0.5\n0.5 0\n</trace>");
    // A quarter of a gigaflop in the first half of each second.
    CHECK(lab.time_of(on_file()) == about(3.5));
    CHECK(lab.time_of(fmt::format(R"("platform": {{"file": "p.xml", "profiles": false}}, {})", one_gigaflop)) ==
          about(1));
}

TEST_CASE("scale multiplies speeds, bandwidths and latencies, in profiles too") {
    const Lab lab;
    lab.write("bw", "0 500000\n");
    lab.write_pair("", R"(bandwidth="1MBps" latency="0.1s" bandwidth_file="bw")");
    CHECK(
        lab.time_of(
            R"("platform": {"file": "p.xml", "scale": {"speed": 4, "bandwidth": 10, "latency": 3}}, "strategies": ["static"],
        "workload": {"kind": "tasks", "costs": ["1Gf"], "input_bytes": "1MB"})") == about(0.3 + 0.2 + 0.25 + 0.3));
}

TEST_CASE("the network is plain unless the scenario or the XML names a model") {
    const Lab lab;
    const char* const pair =
        R"(<host id="master" speed="1Gf"/><host id="a" speed="1Gf"/><link id="l" bandwidth="1MBps" latency="1ms"/>
        <route src="master" dst="a"><link_ctn id="l"/></route>)";
    // SimGrid's calibrated model multiplies latency by 13.01.
    lab.write_platform(pair);
    CHECK(lab.time_of(on_file()) == about(1.002));
    CHECK(lab.time_of(on_file(R"(, "network": "tcp")")) == about(1.02602));
    lab.write_platform(pair, R"(<config><prop id="network/model" value="LV08"/></config>)");
    CHECK(lab.time_of(on_file()) == about(1.02602));
    CHECK(lab.time_of(on_file(R"(, "network": "plain")")) == about(1.002));
}

TEST_CASE("a model's factor for a size holds for larger messages, as in SimGrid") {
    const SizeFactors factors = SizeFactors::parse("1000:0.5;10:0.8").value();
    CHECK(factors.at(10) == 1);
    CHECK(factors.at(11) == 0.8);
    CHECK(factors.at(1000) == 0.8);
    CHECK(factors.at(1001) == 0.5);
    CHECK(SizeFactors::parse("13.01").value().at(5) == 13.01);
}

TEST_CASE("figures that are likely in the wrong unit get a warning") {
    const Lab lab;
    lab.write("percent", "0 50\n");
    lab.write_pair(R"(speed_file="percent")", R"(bandwidth="1MBps" latency="50" bandwidth_file="percent")");
    const std::string warnings = InputError(lab.read(on_file()).inputs().warnings().all()).what();
    CHECK_THAT(warnings, says("50 times as fast") && says("never passes 50") && says("read as 50 seconds"));
}

TEST_CASE("a faulty platform is refused with its line and cause") {
    const Lab lab;
    const auto problems_with = [&lab](std::string_view elements) {
        lab.write_platform(elements);
        return lab.problems(on_file());
    };
    CHECK_THAT(problems_with("\n<host id=\"a\" speed=\"-1Gf\"/>"),
               says(R"(p.xml:2: speed of "a": "-1Gf" is negative)"));
    CHECK_THAT(problems_with(R"(<link id="l" bandwidth="0Bps"/>)"), says(R"("0Bps" must be above 0)"));
    CHECK_THAT(problems_with(R"(<host id="a" speed="1,5Gf"/>)"), says("has a comma"));
    CHECK_THAT(problems_with(R"(<host id="a" speed="2,5E+09"/>)"), says("has a comma"));
    CHECK_THAT(problems_with(R"(<host id="a" speed="1Gf" cores="2"/>)"),
               says(R"(p.xml:1: <host> has no attribute "cores"; did you mean "core"?)"));
    CHECK_THAT(problems_with(R"(<host id="a" speed="1Gf" core="2.5"/>)"), says("core: expected a whole number"));
    CHECK_THAT(problems_with(R"(<link id="l" bandwidth="1MBps" sharing_policy="shared"/>)"),
               says(R"(did you mean "SHARED"?)"));
    const std::string duplex =
        R"(<link id="wire" bandwidth="1MBps" sharing_policy="SPLITDUPLEX"/><route src="a" dst="b">)";
    CHECK_THAT(problems_with(duplex + R"(<link_ctn id="wires"/></route>)"), says(R"(did you mean "wire"?)"));
    CHECK_THAT(problems_with(duplex + R"(<link_ctn id="wire"/></route>)"), says("add direction"));
    CHECK_THAT(problems_with(R"(<link id="l" bandwidth="1Gf"/>)"), says("is in flops"));
    CHECK_THAT(problems_with(R"(<host id="a" speed="1Gf" speed_file="none"/>)"), says("p.xml:1: cannot read \"none\""));
    CHECK_THAT(problems_with(R"(<cluster id="c" prefix="" suffix="" radical="0−3" speed="1Gf" bw="1MBps" lat="0"/>)"),
               says("is not a range"));
    CHECK_THAT(problems_with("\n\n<host id=\"a\""), says("p.xml:3: this is not XML"));
    CHECK_THAT(problems_with("<host\n\nid=\"a\" speed=\"1Gf\"/>\n<host id=\"b\"/>"),
               says(R"(p.xml:4: <host> "b" lacks the attribute speed)"));
    CHECK_THAT(problems_with(R"(<host id="a" speed="1Gf"/><host id="a" speed="1Gf"/>)"),
               says(R"(p.xml:1: <host> "a" has the id of the <host> on line 1)"));
    CHECK_THAT(problems_with(R"(<host id="a" speed="1Gf"/><host id="b" speed="1Gf"/>)"),
               says(R"(no route between "a" and "b")"));
    CHECK_THAT(problems_with(R"(<host id="a" speed="1Gf"/>)"), says("no host for a worker"));
}

}  // namespace loadstone
