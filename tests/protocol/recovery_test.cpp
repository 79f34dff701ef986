#include "support/testing.hpp"

namespace loadstone {
namespace {

/// Workers of these speeds on a switch with no latency, and tasks of 10 Gf.
std::string cluster(std::string_view speeds, int workers, int tasks, std::string_view strategy,
                    std::string_view failures = "", std::string_view of_tasks = "") {
    return fmt::format(
        R"("platform": {{"kind": "switch", "workers": {}, "speed": {}, "latency": 0, "bandwidth": "1MBps"}},
        "workload": {{"kind": "tasks", "count": {}, "cost": "10Gf"{}}}, "strategies": [{{{}}}], "failures": [{}])",
        workers, speeds, tasks, of_tasks, strategy, failures);
}

std::string down(std::string_view target, std::string_view spans) {
    return fmt::format(R"({{"{}": "{}", "kind": "scripted", "down": [{}]}})",
                       target.starts_with("link") ? "links" : "hosts", target, spans);
}

constexpr const char* replicating = R"("kind": "self-scheduling", "replicate": true)";
constexpr const char* reassigning = R"("kind": "self-scheduling", "reassign_after": 12)";

}  // namespace

TEST_CASE("the first result wins, and the end of the run stops the other copies") {
    // The fast worker ends its own task at t = 1, and the copy at t = 2.
    const Result result = Lab().run(cluster("[1e10, 1e9]", 2, 2, replicating));
    CHECK(result.figures[figure::execution_time].value() == about(2));
    CHECK(result.figures[figure::chunks] == 3);
    CHECK(result.chunks[1].outcome == Outcome::discarded);
    CHECK(result.workers[1].figures.wasted == about(2));
    CHECK(result.workers[0].figures.tasks == 2);
}

TEST_CASE("copies are made from the head of the unfinished chunks, which moves to the tail") {
    const Result result = Lab().run(cluster("1e9", 7, 3, replicating));
    CHECK(tasks_by_chunk(result) == std::vector<std::vector<TaskId>>{{0}, {1}, {2}, {0}, {1}, {2}, {0}});
}

TEST_CASE("results that are waiting are handled before any copy is made") {
    CHECK(Lab().run(cluster("1e9", 4, 8, replicating)).figures[figure::chunks] == 8);
}

TEST_CASE("a worker that has only asked ahead gets no copy") {
    // Both ask as they start. The fast one is idle at t = 1, and only then gets the copy.
    const Result result = Lab().run(cluster("[1e10, 1e9]", 2, 2, R"("kind": "work-queue", "replicate": true)"));
    REQUIRE(result.chunks.size() == 3);
    CHECK(result.chunks[2].assigned == about(1));
}

TEST_CASE("an overdue chunk goes before unassigned work, and a late result still counts") {
    // Task 1 is overdue at t = 12, and worker-0 asks next at t = 20.
    const Result lost = Lab().run(cluster("1e9", 2, 4, reassigning, down("worker-1", "[5, null]")));
    CHECK(tasks_by_chunk(lost) == std::vector<std::vector<TaskId>>{{0}, {1}, {2}, {1}, {3}});
    CHECK(lost.figures[figure::execution_time].value() == about(40));
    // worker-1 takes 20 s; worker-0 gets its task at t = 12, and would need until 22.
    const Result late = Lab().run(cluster("[1e9, 5e8]", 2, 2, reassigning));
    CHECK(late.figures[figure::execution_time].value() == about(20));
    CHECK(late.workers[0].figures.wasted == about(8));
}

TEST_CASE("a timeout that is never reached changes nothing") {
    const std::string sizes = R"(, "input_bytes": "1MB", "output_bytes": "2MB", "shared_bytes": "3MB")";
    const std::string kind =
        GENERATE(R"("kind": "guided")", R"("kind": "work-queue", "prefetch": 2)", R"("kind": "cyclic")");
    const Result plain = Lab().run(cluster("[1e9, 3e9]", 3, 20, kind, "", sizes));
    const Result patient = Lab().run(cluster("[1e9, 3e9]", 3, 20, kind + R"(, "reassign_after": 1000)", "", sizes));
    CHECK(patient.figures[figure::execution_time] == plain.figures[figure::execution_time]);
    CHECK(patient.figures[figure::messages] == plain.figures[figure::messages]);
}

TEST_CASE("a timeout far shorter than a transfer or a task does not disturb a lone worker") {
    CHECK(Lab().time_of(cluster("1e9", 1, 3, R"("kind": "self-scheduling", "reassign_after": 0.01)", "",
                                R"(, "input_bytes": "5MB", "output_bytes": "5MB")")) == about(3 * (5 + 10 + 5)));
}

TEST_CASE("a poll finds the worker whose message a link dropped") {
    // The result is dropped at t = 10. The poll at 12 is answered, and the task is done again by 22.
    CHECK(Lab().time_of(cluster("1e9", 1, 1, reassigning, down("link-worker-0", "[9, 11]"))) == about(22));
    // The polls at 12 and 12 + 24 are dropped too; the next is at 36 + 36.
    CHECK(Lab().time_of(cluster("1e9", 1, 1, reassigning, down("link-worker-0", "[9, 40]"))) == about(82));
    // The shared data is dropped with the first chunk, and sent again at t = 12.
    CHECK(Lab().time_of(cluster("1e9", 1, 1, reassigning, down("link-worker-0", "[0.5, 0.6]"),
                                R"(, "shared_bytes": "1MB")")) == about(12 + 1 + 10));
}

TEST_CASE("a static share whose worker never comes is done by another") {
    const std::string absent = down("worker-1", "[0, null]");
    CHECK(Lab().time_of(cluster("1e9", 2, 4, R"("kind": "static", "replicate": true)", absent)) == about(40));
    CHECK(Lab().time_of(cluster("1e9", 2, 4, R"("kind": "static", "reassign_after": 25)", absent)) == about(45));
    // One that comes in time gets its own share.
    CHECK(Lab().time_of(cluster("1e9", 2, 4, R"("kind": "static", "reassign_after": 25)",
                                down("worker-1", "[0, 3]"))) == about(23));
}

TEST_CASE("only the missing results of a streamed share are done again") {
    // worker-1 returns two of its four tasks. worker-0 is free at t = 40.
    const Result result =
        Lab().run(cluster("1e9", 2, 8, R"("kind": "fixed-distribution", "shuffle": false, "replicate": true)",
                          down("worker-1", "[25, null]")));
    CHECK(result.figures[figure::execution_time].value() == about(60));
    CHECK(tasks_by_chunk(result) == std::vector<std::vector<TaskId>>{{0, 1, 2, 3}, {4, 5}, {6, 7}, {6, 7}});
    CHECK(result.chunks[1].outcome == Outcome::used);
    CHECK(result.chunks[2].outcome == Outcome::lost);
    CHECK(result.figures[figure::allocation_error].value() == about(0));
}

TEST_CASE("a lone worker that comes back does its lost task again") {
    CHECK(Lab().time_of(cluster("1e9", 1, 1, replicating, down("worker-0", "[5, 100]"))) == about(110));
    CHECK(Lab().time_of(cluster("1e9", 1, 1, reassigning, down("worker-0", "[5, 7]"))) == about(22));
}

TEST_CASE("a run with no reachable worker stalls, and says so") {
    const std::string strategy = GENERATE(replicating, reassigning);
    for (const char* target : {"worker-*", "link-master"}) {
        const Result result = Lab().run(cluster("1e9", 2, 4, strategy, down(target, "[5, null]")));
        CHECK(result.status == Status::stalled);
        CHECK_THAT(result.reason, says(" was lost because") && says(target[0] == 'w' ? "worker-0" : target));
        CHECK(result.figures[figure::simulated_time].value() <= 10);
    }
    CHECK_THAT(Lab().run(cluster("1e9", 2, 4, strategy, down("master", "[5, 6]"))).reason, says("the master's host"));
}

TEST_CASE("a host that keeps failing does not end the run while another can still do the work") {
    const std::string flaky = R"({"hosts": "worker-0", "kind": "random", "mtbf": 0.01, "mttr": 0.01})";
    CHECK(Lab().time_of(cluster("1e9", 2, 2, R"("kind": "self-scheduling", "reassign_after": 300)", flaky)) ==
          about(310));
    CHECK(Lab().time_of(cluster("1e9", 2, 1, replicating, flaky + "," + down("worker-1", "[0, 300]"))) == about(310));
}

TEST_CASE("replication alone does not outlive a dropped message, and the reason says what would") {
    CHECK_THAT(Lab().run(cluster("1e9", 1, 1, replicating, down("link-worker-0", "[9, 11]"))).reason,
               says("reassign_after"));
}

TEST_CASE("a worker that bounces before its first chunk does not keep two") {
    // Sending takes 1 s. worker-1 gets a chunk unasked and one for its request, and from then on one for each result.
    const Result result = Lab().run(cluster("1e9", 2, 20, R"("kind": "self-scheduling")",
                                            down("worker-1", "[0.1, 0.2]"), R"(, "input_bytes": "1MB")") +
                                    R"(, "messages": {"max_in_flight": 1})");
    for (const Chunk& chunk : std::span(result.chunks).subspan(3)) CHECK(chunk.start - chunk.assigned == about(1));
}

TEST_CASE("a task that outlasts every spell of its host is given up, unless another worker has it") {
    const Lab lab;
    lab.write("state", "PERIODICITY 2\n0 1\n1 0\n");
    lab.write_pair(R"(state_file="state")");
    const std::string keys = fmt::format(R"("platform": "p.xml", "workload": {{"kind": "tasks", "costs": ["50Tf"]}},
        "strategies": [{{{}}}])",
                                         GENERATE(replicating, reassigning));
    CHECK_THAT(lab.run(keys).reason, says("given up after 10000 tries"));
    CHECK(lab.run(keys + R"(, "master_works": true)").status == Status::ok);
}

TEST_CASE("a poll that falls on the time limit does not hang the run") {
    // The ninth poll of a silent worker is due at 0.2 × (1 + 2 + … + 9) = 9 s.
    const Result result = Lab().run(R"("platform": {"kind": "switch", "workers": 2}, "time_limit": 9,
        "workload": {"kind": "tasks", "costs": [1e11]}, "strategies": [{"kind": "self-scheduling", "reassign_after": 0.2}],
        "failures": [{"kind": "scripted", "hosts": "worker-1", "down": [[0, null]]}])");
    CHECK(result.status == Status::time_limit);
}

TEST_CASE("a worker behind a link with no bandwidth for good is not polled for ever") {
    const Lab lab;
    lab.write("state", "PERIODICITY 30\n0 0\n20 1\n");
    lab.write("bandwidth", "0 0\n");
    lab.write_pair("", R"(bandwidth="1MBps" latency="1ms" state_file="state" bandwidth_file="bandwidth")");
    const Result result = lab.run(R"("platform": "p.xml", "workload": {"kind": "tasks", "count": 1, "input_bytes": 1},
        "strategies": [{"kind": "self-scheduling", "reassign_after": 30}])");
    CHECK((result.status == Status::stalled && result.figures[figure::simulated_time] == 0));
}

TEST_CASE("a link with no bandwidth for good does not hold a master that waits for its sends") {
    // Each task takes 1 s to send and 10 s to compute. The first worker gets nothing, so the other does both: its own
    // by 11 s, and then a copy by 22 s, or the overdue one from 12 s to 23 s.
    const auto run = [](std::string_view strategy, std::string_view keys, std::string_view data = "input_bytes") {
        return Lab().run(
            fmt::format(R"({}, "load": [{{"links": "link-worker-0", "kind": "steps", "points": [[0, 0]]}}]{})",
                        cluster("1e9", 2, 2, strategy, "", fmt::format(R"(, "{}": "1MB")", data)), keys));
    };
    constexpr const char* blocking = R"(, "messages": {"max_in_flight": 1})";
    CHECK(run(replicating, blocking).figures[figure::execution_time].value_or(never) == about(22));
    CHECK(run(reassigning, blocking).figures[figure::execution_time].value_or(never) == about(23));
    CHECK_THAT(run(R"("kind": "self-scheduling")", blocking).reason, says("never again has bandwidth"));
    // The data takes 1 s, and then each task 10 s.
    for (const char* distribute : {"broadcast", "multicast"}) {
        const Result result =
            run(fmt::format(R"({}, "distribute": "{}")", replicating, distribute), blocking, "shared_bytes");
        CHECK(result.figures[figure::execution_time].value_or(never) == about(21));
    }
}

TEST_CASE("empty messages cross a link with no bandwidth") {
    // One latency of 0.1 s on each of two links, there and back.
    CHECK(Lab().time_of(R"("platform": {"kind": "switch", "workers": 1, "latency": 0.1}, "strategies": ["static"],
        "workload": {"kind": "tasks", "count": 1}, "load": [{"links": "*", "kind": "steps", "points": [[0, 0]]}])") ==
          about(1.4));
}

}  // namespace loadstone
