#include "support/testing.hpp"

namespace loadstone {
namespace {

/// Two tasks, of which each takes 1 s to send, 1 s to compute and 1 s to return.
constexpr const char* two_slow_tasks = R"("platform": "p.xml", "strategies": ["self-scheduling"],
    "workload": {"kind": "tasks", "count": 2, "input_bytes": "1MB", "output_bytes": "1MB"})";

void write_two_workers(const Lab& lab, std::string_view of_b, std::string_view of_b_link = "") {
    lab.write("ticking", "PERIODICITY 1\n0 1\n0.5 0.999999999999\n");
    lab.write_platform(fmt::format(
        R"(<host id="master" speed="1Gf" speed_file="ticking"/><host id="a" speed="1Gf"/><host id="b" speed="1Gf" {}/>
        <link id="to-a" bandwidth="1MBps"/><link id="to-b" bandwidth="1MBps" {}/>
        <route src="master" dst="a"><link_ctn id="to-a"/></route><route src="master" dst="b"><link_ctn id="to-b"/></route>)",
        of_b, of_b_link));
}

std::string ten_tasks(std::string_view strategy) {
    return fmt::format(R"("platform": "p.xml", "strategies": ["{}"], "workload": {{"kind": "tasks", "count": 10}})",
                       strategy);
}

}  // namespace

TEST_CASE("a host that dies while receiving, computing or sending loses its task") {
    const Lab lab;
    const auto [time, wasted] = GENERATE(table<double, double>({{3.5, 0}, {4.5, 0.5}, {5.5, 1}}));
    lab.write("state", fmt::format("{} 0\n", time));
    lab.write_pair(R"(state_file="state")");
    const Result result = lab.run(two_slow_tasks);
    CHECK(result.status == Status::stalled);
    CHECK_THAT(result.reason, says("task 1 was lost because host \"a\""));
    CHECK_FALSE(result.figures[figure::execution_time]);
    CHECK(result.figures[figure::tasks_completed] == 1);
    CHECK(result.workers[0].figures.wasted == about(wasted));
    CHECK(result.chunks[1].outcome == Outcome::lost);
}

TEST_CASE("a link that is down drops what is on it, and harms nothing else") {
    const Lab lab;
    lab.write_pair("", R"(bandwidth="1MBps" state_file="state")");
    lab.write("state", "1.2 0\n1.8 1\n");
    CHECK(lab.time_of(two_slow_tasks) == about(6));
    lab.write("state", GENERATE("2.5 0\n2.6 1\n", "1.5 0\n2.1 1\n"));
    CHECK_THAT(lab.run(two_slow_tasks).reason, says("task 0 was lost because link \"wire\" was down"));
}

TEST_CASE("the master's death ends the run, even if its host comes back") {
    const Lab lab;
    lab.write_pair("", R"(bandwidth="1MBps")", R"(state_file="state")");
    lab.write("state", "3.5 0\n3.6 1\n");
    CHECK(lab.run(two_slow_tasks).reason == "the master's host \"master\" went down at 3.5 s");
    CHECK(lab.time_of(std::string(two_slow_tasks) + R"(, "start": 4)") == about(6));
    lab.write("state", "0 0\n1 1\n");
    CHECK(lab.run(two_slow_tasks).reason == "the master's host \"master\" is down at the start");
}

TEST_CASE("a worker that comes up late asks for work, and its static share waits for it") {
    const Lab lab;
    write_two_workers(lab, R"(state_file="state")");
    lab.write("state", "0 0\n3.5 1\n");
    // By t = 6.5, a has done six tasks and b three; a has the tenth from t = 6.
    CHECK(lab.time_of(ten_tasks("self-scheduling")) == about(7));
    lab.write("state", "0 0\n100 1\n");
    const Result result = lab.run(ten_tasks("static"));
    CHECK(result.figures[figure::execution_time].value() == about(105));
    CHECK(result.workers[1].figures.down == about(100));
    CHECK(result.figures[figure::lower_bound].value() == about(10));
    lab.write("state", "0 0\n");
    CHECK(lab.time_of(ten_tasks("work-queue")) == about(10));
    CHECK(lab.run(ten_tasks("static")).reason == "work is left for host \"b\", which is down and does not come back");
}

TEST_CASE("a worker that comes back has lost the shared data") {
    const Lab lab;
    write_two_workers(lab, R"(state_file="state")");
    lab.write("state", "1.5 0\n1.6 1\n");
    const Result result = lab.run(
        R"("platform": "p.xml", "strategies": ["self-scheduling"], "workload": {"kind": "tasks", "count": 10, "shared_bytes": "1MB"})");
    CHECK(result.figures[figure::bytes_to_workers] == 3e6);
    CHECK(result.figures[figure::tasks_completed] == 9);
}

TEST_CASE("fixed distribution keeps the results that came before a failure") {
    const Lab lab;
    write_two_workers(lab, R"(state_file="state")");
    lab.write("state", "2.5 0\n");
    const Result result = lab.run(ten_tasks("fixed-distribution"));
    CHECK(result.figures[figure::tasks_completed] == 5 + 2);
    CHECK(result.figures[figure::simulated_time].value() == about(5));
    CHECK(result.workers[1].figures.down == about(2.5));
}

TEST_CASE("a run that can never finish stalls, though hosts go on failing and returning") {
    const Lab lab;
    write_two_workers(lab, R"(state_file="state")");
    lab.write("state", "PERIODICITY 0.3\n0 1\n0.2 0\n");
    CHECK(lab.run(ten_tasks("self-scheduling")).status == Status::stalled);
    // Each request takes the master longer than the host stays down, so the master never rests.
    CHECK(
        lab.run(
               ten_tasks("static") +
               R"(, "load": [{"hosts": "master", "kind": "constant", "available": 0.01}], "messages": {"cpu_flops": "10Mf"})")
            .status == Status::stalled);

    lab.write("state", "PERIODICITY 2\n0 0\n1 1\n");
    lab.write("cut", "0 0\n");
    write_two_workers(lab, R"(state_file="state")", R"(state_file="cut")");
    CHECK_THAT(lab.run(ten_tasks("static")).reason, says("the last request for it was lost because link \"to-b\""));
}

TEST_CASE("a run stalls on a host or link that never again has anything to give") {
    const Lab lab;
    write_two_workers(lab, "");
    const auto reason_with = [&lab](std::string_view target) {
        const Result result = lab.run(fmt::format(R"({}, "messages": {{"cpu_flops": 1}},
            "load": ["autocorrelated", {{{}, "kind": "steps", "points": [[0.5, 0]]}}])",
                                                  two_slow_tasks, target));
        CHECK(result.status == Status::stalled);
        return result.reason;
    };
    CHECK_THAT(reason_with(R"("hosts": "b")"), says("host \"b\" never again has CPU"));
    CHECK_THAT(reason_with(R"("hosts": "master")"), says("host \"master\" never again has CPU"));
    CHECK_THAT(reason_with(R"("links": "to-b")"), says("hosts \"master\" and \"b\" never again has bandwidth"));
}

}  // namespace loadstone
