#include "support/testing.hpp"

namespace loadstone {
namespace {

/// One task on p.xml.
std::string one_task(std::string_view task_keys, std::string_view more = "") {
    return fmt::format(
        R"("platform": "p.xml", "strategies": ["static"], "workload": {{"kind": "tasks", "count": 1, {}}}{})",
        task_keys, more);
}

std::string load_on_wire(std::string_view points) {
    return fmt::format(R"(, "load": [{{"links": "wire", "kind": "steps", "points": {}}}])", points);
}

constexpr const char* four_megabytes = R"("cost": 0, "input_bytes": "4MB")";

}  // namespace

TEST_CASE("loads multiply with each other and with the XML's profile") {
    const Lab lab;
    lab.write("fast", "0 4\n");
    lab.write_pair(R"(speed_file="fast")");
    CHECK(lab.time_of(one_task(R"("cost": "1Gf")", R"(, "load": [{"kind": "constant", "available": 0.5},
        {"hosts": ["a"], "kind": "constant", "available": 0.1}])")) == about(1 / (4 * 0.5 * 0.1)));
}

TEST_CASE("a task can begin in a pause, and can end just as one begins") {
    const Lab lab;
    lab.write_pair();
    CHECK(lab.time_of(one_task(R"("cost": "1Gf")", R"(, "load": [{"kind": "steps", "points": [[0, 0], [5, 1]]}])")) ==
          about(6));
    // 0.07 Gf in each of ten periods: the sum of the parts rounds differently from 0.7.
    const Result result = lab.run(one_task(
        R"("cost": "0.7Gf")", R"(, "load": [{"kind": "steps", "points": [[0, 0.7], [0.1, 0]], "period": 1}])"));
    CHECK(result.figures[figure::execution_time].value() == about(9.1));
    CHECK(result.figures[figure::lower_bound].value() == about(9.1));
}

TEST_CASE("time is right from nanoseconds to millennia") {
    const Lab lab;
    lab.write_pair();
    const double flops = GENERATE(0.3, 1.7e9, 1.2345678e17, 7.7e21);
    CHECK(lab.time_of(fmt::format(R"("platform": "p.xml", "strategies": ["self-scheduling"], "start": 3e8,
        "load": [{{"kind": "steps", "points": [[1e8, 0.3]]}}], "workload": {{"kind": "tasks", "count": 50, "cost": {}}})",
                                  flops)) == about(50 * flops / 0.3e9));
}

TEST_CASE("a transfer follows its link's bandwidth down, up, and through a pause") {
    const Lab lab;
    lab.write_pair("", GENERATE(R"(bandwidth="1MBps" latency="0s")",
                                R"(bandwidth="1MBps" latency="0s" sharing_policy="FATPIPE")"));
    CHECK(lab.time_of(one_task(four_megabytes, load_on_wire("[[1, 0.5]]"))) == about(1 + 6));
    CHECK(lab.time_of(one_task(four_megabytes, load_on_wire("[[0, 0.5], [2, 1]]"))) == about(2 + 3));
    CHECK(lab.time_of(one_task(four_megabytes, load_on_wire("[[1, 0], [11, 1]]"))) == about(14));
    CHECK(lab.time_of(one_task(four_megabytes, load_on_wire("[[1, 0], [11, 1]]") + R"(, "start": 8)")) == about(7));
}

TEST_CASE("a link may change while a transfer is still paying its latency") {
    const Lab lab;
    lab.write_pair("", R"(bandwidth="1MBps" latency="1s")");
    CHECK(lab.time_of(one_task(four_megabytes, load_on_wire("[[0.5, 0.5]]"))) == about(1 + 8 + 1));
    CHECK(lab.time_of(one_task(four_megabytes, load_on_wire("[[0.5, 0], [3, 1]]"))) == about(3 + 4 + 1));
    // The calibrated model has 13.01 times the latency and 0.97 of the bandwidth, and adds 5% reverse traffic.
    CHECK(lab.time_of(one_task(four_megabytes, load_on_wire("[[0.5, 0.5]]") + R"(, "network": "tcp")")) ==
          about(2 * 13.01 + 8 / 0.97 * 1.05));

    // A transfer pays the latency that held when it started.
    lab.write("latency", "0.5 0\n4 0.25\n");
    lab.write_pair("", R"(bandwidth="1MBps" latency="1s" latency_file="latency")");
    CHECK(lab.time_of(one_task(four_megabytes)) == about(1 + 4 + 0.25));
}

TEST_CASE("a bandwidth profile has absolute values, and acts on both directions of a link") {
    const Lab lab;
    lab.write("bandwidth", "2 4000000\n");
    lab.write_platform(R"(<host id="master" speed="1Gf"/><host id="a" speed="1Gf"/>
        <link id="wire" bandwidth="1MBps" bandwidth_file="bandwidth" sharing_policy="SPLITDUPLEX"/>
        <route src="master" dst="a"><link_ctn id="wire" direction="UP"/></route>)");
    CHECK(lab.time_of(one_task(R"("cost": 0, "input_bytes": "4MB", "output_bytes": "4MB")")) == about(2 + 0.5 + 1));
}

TEST_CASE("flows share a link in inverse proportion to their latencies") {
    // The near flow has 2/3 of 1 MB/s once both are going, from t = 2: its last 2 MB take 3 s. The other has then sent
    // 1 MB, and needs 2 s more. Each result takes its latency.
    const Lab lab;
    lab.write_platform(R"(<host id="master" speed="1Gf"/><host id="a" speed="1Gf"/><host id="b" speed="1Gf"/>
        <link id="bus" bandwidth="1MBps" latency="1s"/><link id="far" bandwidth="1GBps" latency="1s"/>
        <route src="master" dst="a"><link_ctn id="bus"/></route><route src="master" dst="b"><link_ctn id="bus"/><link_ctn id="far"/></route>)");
    const Result result = lab.run(
        R"("platform": "p.xml", "strategies": ["static"], "workload": {"kind": "tasks", "costs": [0, 0], "input_bytes": "3MB"})");
    CHECK(result.chunks[0].start == about(5));
    CHECK(result.chunks[1].start == about(7));
    CHECK(result.figures[figure::execution_time].value() == about(9));
}

TEST_CASE("a route with no latency weighs like the shortest link") {
    // From t = 0.001 the two flows share equally. The first has sent 1 kB by then.
    const Lab lab;
    lab.write_platform(R"(<host id="master" speed="1Gf"/><host id="a" speed="1Gf"/><host id="b" speed="1Gf"/>
        <link id="bus" bandwidth="1MBps"/><link id="far" bandwidth="1GBps" latency="1ms"/>
        <route src="master" dst="a"><link_ctn id="bus"/></route>
        <route src="master" dst="b"><link_ctn id="bus"/><link_ctn id="far"/></route>)");
    const Result result = lab.run(R"("platform": "p.xml", "strategies": ["static"],
        "workload": {"kind": "tasks", "costs": [0, 0], "input_bytes": "1MB"})");
    CHECK(result.chunks[0].start == about(0.001 + 2 * 0.999));
}

TEST_CASE("load on another link leaves a flow's TCP window as it was") {
    const Lab lab;
    lab.write("p.xml", R"(<platform version="4.1"><zone id="z" routing="Vivaldi">
        <peer id="master" speed="1Gf" bw_in="1GBps" bw_out="1GBps" coordinates="0 0 0"/>
        <peer id="w" speed="1Gf" bw_in="1GBps" bw_out="1GBps" coordinates="100 0 0"/>
        <peer id="x" speed="1Gf" bw_in="1GBps" bw_out="1GBps" coordinates="5 0 0"/></zone></platform>)");
    const std::string keys = one_task(R"("input_bytes": "1GB")", R"(, "network": "tcp", "workers": "w")");
    CHECK(lab.time_of(keys + R"(, "load": [{"kind": "constant", "links": "link_x*"}])") == about(lab.time_of(keys)));
}

TEST_CASE("the cores of a host share its limit on transfers") {
    const Lab lab;
    lab.write_pair(R"(core="3")", R"(bandwidth="1MBps" latency="0s" sharing_policy="FATPIPE")");
    const auto time_with = [&lab](int limit) {
        return lab.time_of(
            fmt::format(R"("platform": "p.xml", "strategies": ["static"], "messages": {{"max_in_flight": {}}},
            "workload": {{"kind": "tasks", "count": 3, "output_bytes": "1MB"}})",
                        limit));
    };
    CHECK(time_with(1) == about(1 + 3));
    CHECK(time_with(2) == about(1 + 2));
    CHECK(time_with(3) == about(1 + 1));
}

}  // namespace loadstone
