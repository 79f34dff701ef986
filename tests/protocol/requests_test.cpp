#include "support/testing.hpp"

namespace loadstone {
namespace {

using Servers = std::vector<WorkerId>;

/// Servers of 1 and 2 Gf, with all but free messages. A DGEMM of size 1000 takes them 2 s and 1 s.
std::string two_servers(int count, int interval, std::string_view more = "") {
    return fmt::format(
        R"("platform": {{"kind": "switch", "workers": 2, "speed": [1e9, 2e9], "latency": 0, "bandwidth": 1e20}},
        "workload": {{"kind": "requests", "size": 1000, "count": {}, "interval": {}{}}}, )",
        count, interval, more);
}

Result serve(const std::string& keys, std::string_view strategy, const Lab& lab = Lab()) {
    Result result = lab.run(keys + fmt::format(R"("strategies": [{}])", strategy));
    REQUIRE(result.status == Status::ok);
    return result;
}

/// Of each try, in order.
Servers servers_called(const Result& result) {
    Servers servers;
    for (const Chunk& chunk : result.chunks) servers.push_back(chunk.worker);
    return servers;
}

/// The client, a slow server beside it, a fast one 60 ms away, and a host for an agent.
std::string near_and_far(const Lab& lab, std::string_view in_far_host = "") {
    lab.write_platform(fmt::format(R"(<host id="master" speed="1Gf"/><host id="a-near" speed="1Gf"/>
        <host id="b-far" speed="4Gf">{}</host><host id="agent" speed="1Gf"/>
        <link id="short" bandwidth="1e20Bps" latency="0s"/><link id="long" bandwidth="1e20Bps" latency="60ms"/>
        <route src="master" dst="a-near"><link_ctn id="short"/></route>
        <route src="master" dst="b-far"><link_ctn id="long"/></route>
        <route src="agent" dst="master"><link_ctn id="short"/></route>
        <route src="agent" dst="a-near"><link_ctn id="short"/></route>
        <route src="agent" dst="b-far"><link_ctn id="long"/></route>)",
                                   in_far_host));
    return R"("platform": "p.xml", "workers": ["a-near", "b-far"], )";
}

}  // namespace

TEST_CASE("a request takes its search, its matrices' journeys and its flops") {
    // At 1 MB/s and 1 Gf: 160 kB out, 2 Mf, and 80 kB back. A question has 64 bytes, and an answer on one server 96.
    constexpr Seconds call = 0.16 + 0.002 + 0.08;
    const auto [kind, search] = GENERATE(table<std::string, Seconds>(
        {{"central-agent", 0}, {"multicast-discovery", 0.1}, {"first-reply", 160e-6}, {"supernodes", 160e-6}}));
    const Lab lab;
    lab.write_pair();
    const RunFigures figures =
        serve(R"("platform": "p.xml", "workload": {"kind": "requests", "size": 100}, )", '"' + kind + '"', lab).figures;
    CHECK(figures[figure::mean_search_time].value() == about(search));
    CHECK(figures[figure::mean_response_time].value() == about(search + call));
    CHECK(figures[figure::execution_time].value() == about(search + call));
    CHECK(figures[figure::discovery_messages] == 2);
}

TEST_CASE("a batch is spread by the time that each server would need") {
    // The next request would end at 1, 2, 2, 3, 4, 4 s; a tie goes to the first server.
    for (const char* strategy : {R"("central-agent")", R"("multicast-discovery")", R"("supernodes")"})
        CHECK(servers_called(serve(two_servers(6, 0), strategy)) == Servers{1, 0, 1, 1, 0, 1});
    CHECK(serve(two_servers(6, 0), R"("central-agent")").figures[figure::mean_response_time].value() ==
          about(16.0 / 6));
}

TEST_CASE("reports go stale, and caches expire") {
    const std::string keys =
        two_servers(5, 10) + R"("load": [{"hosts": "worker-1", "kind": "steps", "points": [[0, 1], [5, 0.25]]}], )";
    CHECK(servers_called(serve(keys, R"({"kind": "central-agent", "report_period": 25})")) == Servers{1, 1, 1, 0, 0});
    CHECK(servers_called(serve(keys, R"({"kind": "multicast-discovery", "ttl": 15})")) == Servers{1, 1, 0, 0, 0});
    CHECK(servers_called(serve(keys, R"({"kind": "multicast-discovery", "ttl": 0})")) == Servers{1, 0, 0, 0, 0});
    CHECK(servers_called(serve(keys, R"({"kind": "supernodes", "report_period": 25, "ttl": 35})")) ==
          Servers{1, 1, 1, 1, 0});
}

TEST_CASE("reports are counted, and do not keep a finished run alive") {
    const RunFigures figures = serve(two_servers(2, 35), R"({"kind": "central-agent", "report_period": 10})").figures;
    CHECK(figures[figure::simulated_time].value() == about(35 + 1));
    // Two lookups with their lists, and three reports from each server.
    CHECK(figures[figure::discovery_messages] == 2 * 2 + 3 * 2);
}

TEST_CASE("a reply after the window, or from another multicast domain, is not heard") {
    const Lab lab;
    const std::string workload = R"("workload": {"kind": "requests", "size": 1000}, )";
    const std::string patient = R"({"kind": "multicast-discovery", "reply_window": "130ms"})";
    std::string keys = near_and_far(lab) + workload;
    CHECK(servers_called(serve(keys, R"("multicast-discovery")", lab)) == Servers{0});
    CHECK(servers_called(serve(keys, patient, lab)) == Servers{1});
    CHECK(servers_called(serve(keys, R"("first-reply")", lab)) == Servers{0});

    keys = near_and_far(lab, R"(<prop id="multicast_domain" value="abroad"/>)") + workload;
    CHECK(servers_called(serve(keys, patient, lab)) == Servers{0});
    CHECK(servers_called(serve(keys, R"("central-agent")", lab)) == Servers{1});
}

TEST_CASE("only a server with the service is called, and a liar takes the work") {
    const std::string strategy =
        GENERATE(R"("central-agent")", R"("multicast-discovery")", R"("first-reply")", R"("supernodes")");
    const auto called = [&](std::string_view more) {
        return servers_called(serve(two_servers(2, 10, more), strategy));
    };
    CHECK(called(R"(, "services": {"dgemm": "*-0", "increment": "*-1"})") == Servers{0, 0});
    CHECK(called(R"(, "services": {"dgemm": "*-1", "increment": "*-0"})") == Servers{1, 1});
    if (strategy != R"("first-reply")") CHECK(called(R"(, "misreport": {"worker-0": 0.4})") == Servers{0, 0});
    const RunFigures none = serve(two_servers(2, 10, R"(, "services": {"increment": "*"})"), strategy).figures;
    CHECK(none[figure::requests_failed] == 2);
    CHECK(!none[figure::mean_response_time]);
}

TEST_CASE("a dead server is found by a timeout, and then avoided") {
    const Result result =
        serve(two_servers(3, 10) + R"("failures": [{"hosts": "worker-1", "kind": "scripted", "down": [[5, null]]}], )",
              R"({"kind": "central-agent", "timeout": 3})");
    CHECK(servers_called(result) == Servers{1, 1, 0, 0});
    CHECK(result.figures[figure::timeouts] == 1);
    CHECK(result.figures[figure::mean_response_time].value() == about((1 + (3 + 2) + 2) / 3.0));
}

TEST_CASE("a dead host costs one timeout, whatever its cores and its link's load") {
    const Lab lab;
    lab.write_platform(
        R"(<host id="master" speed="1Gf"/><host id="big" speed="2Gf" core="8"/><host id="small" speed="1Gf"/>
        <link id="big" bandwidth="24MBps" latency="0s"/><link id="small" bandwidth="1e20Bps" latency="0s"/>
        <route src="master" dst="big"><link_ctn id="big"/></route><route src="master" dst="small"><link_ctn id="small"/></route>)");
    const Result result = serve(R"("platform": "p.xml", "workload": {"kind": "requests", "size": 1000},
        "load": [{"links": "big", "kind": "constant", "available": 1e-4}],
        "failures": [{"hosts": "big", "kind": "scripted", "down": [[1, null]]}], )",
                                R"("central-agent")", lab);
    // It should take 1 s to compute and 1 s to move; then the other host needs 2 s.
    CHECK(result.figures[figure::execution_time].value() == about(30 + 5 * (1 + 1) + 2));
}

TEST_CASE("an unanswered query does not hold up the first reply to the next") {
    const Result result =
        serve(two_servers(3, 10) + R"("failures": [{"kind": "scripted", "down": [[0, 5]]}], )", R"("first-reply")");
    CHECK(result.figures[figure::requests_failed] == 0);
    CHECK(result.figures[figure::mean_search_time].value() == about(10.0 / 3));
}

TEST_CASE("an agent that comes back serves nothing until the servers report") {
    // It is down for the request at 10 s, and knows nobody at 20 s.
    const Lab lab;
    const Result result =
        serve(near_and_far(lab) + R"("workload": {"kind": "requests", "count": 4, "interval": 10},
        "failures": [{"hosts": "agent", "kind": "scripted", "down": [[5, 15]]}], )",
              R"({"kind": "central-agent", "agent": "agent", "report_period": 25, "timeout": 3})", lab);
    CHECK(result.figures[figure::requests_failed] == 2);
    CHECK(tasks_by_chunk(result) == std::vector<std::vector<TaskId>>{{0}, {3}});
}

TEST_CASE("when a supernode dies another is elected") {
    const Result result =
        serve(two_servers(3, 10) + R"("failures": [{"hosts": "worker-1", "kind": "scripted", "down": [[5, null]]}], )",
              R"({"kind": "supernodes", "timeout": 3, "ttl": 0})");
    CHECK(servers_called(result) == Servers{1, 0, 0});
    // Only the second search waits: for the timeout, and the election's window.
    CHECK(result.figures[figure::mean_search_time].value() == about((3 + 0.1) / 3));
}

TEST_CASE("mistakes in requests are named") {
    const Lab lab;
    CHECK_THAT(lab.problems(two_servers(1, 0) + R"("strategies": ["static"])"), says("choose from central-agent"));
    CHECK_THAT(lab.problems(two_servers(1, 0) + R"("strategies": [{"kind": "central-agent", "agent": "mastr"}])"),
               says(R"(did you mean "master")"));
    CHECK_THAT(lab.problems(two_servers(1, 0, R"(, "misreport": {"nobody": 0.1})") + R"("strategies": ["supernodes"])"),
               says("nobody"));
}

}  // namespace loadstone
