#include "support/testing.hpp"

namespace loadstone {
namespace {

/// Four workers, a task of 1 s for each, and shared data that takes a link 1 s.
std::string sharing(std::string_view platform, std::string_view distribute, std::string_view more = "") {
    return fmt::format(R"("platform": {{"kind": "{}", "workers": 4, "latency": 0, "bandwidth": "1MBps"}},
        "workload": {{"kind": "tasks", "count": 4, "shared_bytes": "1MB"}},
        "strategies": [{{"kind": "self-scheduling", "distribute": "{}"}}]{})",
                       platform, distribute, more);
}

std::string matrix(std::string_view strategy, std::string_view of_matrix = "", int workers = 1) {
    return fmt::format(R"("platform": {{"kind": "bus", "workers": {}, "speed": 1000, "latency": 0, "bandwidth": 8000}},
        "workload": {{"kind": "matrix", "size": 20{}}}, "strategies": [{}])",
                       workers, of_matrix, strategy);
}

}  // namespace

TEST_CASE("a broadcast crosses a link once for each worker, and a multicast once") {
    const std::string platform = GENERATE("bus", "switch");
    CHECK(Lab().time_of(sharing(platform, "broadcast")) == about(4 + 1));
    const Result result = Lab().run(sharing(platform, "multicast", R"(, "messages": {"max_in_flight": 1})"));
    CHECK(result.figures[figure::execution_time].value() == about(1 + 1));
    CHECK(result.figures[figure::bytes_to_workers] == 4e6);
}

TEST_CASE("a multicast takes as long for many workers as for few, whatever their latencies and the model") {
    const auto time_with = [](std::string_view platform, int workers, std::string_view network) {
        return Lab().time_of(
            fmt::format(R"("platform": {{"kind": "{}", "workers": {}, "bandwidth": "1MBps", "latency": "1us"}},
            "network": "{}", "workload": {{"kind": "tasks", "count": 1, "shared_bytes": "1MB"}},
            "strategies": [{{"kind": "static", "distribute": "multicast"}}])",
                        platform, workers, network));
    };
    CHECK(time_with("hypercube", 64, "plain") == about(2, 1e-4));
    // The calibrated model delivers 97% of the bandwidth.
    CHECK(time_with("switch", 200, "tcp") == about(1 / 0.97 + 1, 1e-4));
}

TEST_CASE("a broadcast is packed once, and ends before any chunk is sent") {
    // Packing and unpacking take 1 s each. With send, the last worker's copy is packed and sent by t = 8.
    const std::string costs = R"(, "messages": {"cpu_flops_per_byte": 1000, "max_in_flight": 1})";
    CHECK(Lab().time_of(sharing("switch", "send", costs)) == about(4 * 2 + 1 + 1));
    const Result result = Lab().run(sharing("switch", "broadcast", costs));
    CHECK(result.figures[figure::execution_time].value() == about(1 + 4 + 1 + 1));
    CHECK(result.chunks.front().assigned == about(5));
}

TEST_CASE("a multicast lasts as long as its slowest branch, and then links are shared again") {
    CHECK(
        Lab().time_of(sharing("switch", "multicast",
                              R"(, "load": [{"links": "link-worker-2", "kind": "steps", "points": [[0.5, 0.25]]}])")) ==
        about(0.5 + 2 + 1));
    CHECK(Lab().time_of(R"("platform": {"kind": "bus", "workers": 4, "latency": 0, "bandwidth": "1MBps"},
        "workload": {"kind": "tasks", "count": 4, "shared_bytes": "1MB", "input_bytes": "1MB"},
        "strategies": [{"kind": "static", "distribute": "multicast"}])") == about(1 + 4 + 1));
}

TEST_CASE("a worker that missed the shared data cannot compute, and a late one gets it with its chunk") {
    const Result missed =
        Lab().run(sharing("switch", "multicast",
                          R"(, "failures": [{"links": "link-worker-2", "kind": "scripted", "down": [[0.5, 0.6]]}])"));
    CHECK_THAT(missed.reason,
               says("task 2 was lost because host \"worker-2\" lacked the data") && says("link-worker-2"));
    CHECK(missed.figures[figure::tasks_completed] == 3);
    // It asks at t = 0.5, gets the fourth task when the multicast ends, and the data by t = 2.
    CHECK(Lab().time_of(sharing("switch", "multicast",
                                R"(, "failures": [{"hosts": "worker-2", "kind": "scripted", "down": [[0, 0.5]]}])")) ==
          about(3));
}

TEST_CASE("a matrix costs 2·size³ flops however it is cut") {
    const Lab lab;
    const Workload columns = lab.workload(R"({"kind": "matrix", "size": 10, "element_bytes": 4})");
    CHECK(columns.size() == 10);
    CHECK(columns.total_flops() == 2000);
    CHECK(columns.shared_bytes() == 400);
    CHECK(columns.output_bytes(0) == 40);
    const Workload blocks = lab.workload(R"({"kind": "matrix", "size": 10, "grid": 3})");
    CHECK(blocks.size() == 27);
    CHECK(blocks.total_flops() == 2000);
    // The sides are 4, 3 and 3. Task 1 is A(0, 0) × B(0, 1).
    CHECK(blocks.input_bytes(1) == 8 * (4 * 4 + 4 * 3));
    CHECK(blocks.output_bytes(1) == 8 * 4 * 3);
}

TEST_CASE("the master pays for adding each product of submatrices") {
    // Eight products. Each is sent in 0.2 s, computed in 2 s, returned in 0.1 s, and its 100 elements added in 0.1 s.
    const Result result = Lab().run(matrix(R"({"kind": "submatrix", "grid": 2})"));
    CHECK(result.figures[figure::execution_time].value() == about(8 * 2.4));
    CHECK(result.figures[figure::master_busy].value() == about(0.1 / 2.4));
}

TEST_CASE("a worker keeps its block of A, and gets the products that use it") {
    // One worker gets each of the four blocks of A once, and a block of B for each of the eight products.
    const std::string prefetch = GENERATE("0", "3");
    CHECK(Lab()
              .run(matrix(fmt::format(R"({{"kind": "cached-submatrix", "grid": 2, "prefetch": {}}})", prefetch)))
              .figures[figure::bytes_to_workers] == (4 + 8) * 800);
    // Five workers begin the four blocks, and the fifth joins in on the first.
    const Result result = Lab().run(matrix(R"({"kind": "cached-submatrix", "grid": 2})", "", 5));
    CHECK(tasks_by_chunk(result).at(4) == std::vector<TaskId>{1});
    CHECK(tasks_by_chunk(result).at(1) == std::vector<TaskId>{2});
}

TEST_CASE("a submatrix strategy's grid is its own, else the workload's, else 3") {
    const Lab lab;
    CHECK(lab.run(matrix(R"("submatrix")")).figures[figure::tasks] == 27);
    CHECK(lab.run(matrix(R"("submatrix")", R"(, "grid": 2)")).figures[figure::tasks] == 8);
    CHECK(lab.run(matrix(R"({"kind": "submatrix", "grid": 4})", R"(, "grid": 2)")).figures[figure::tasks] == 64);
    CHECK_THAT(lab.problems(matrix(R"({"kind": "submatrix", "grid": 21})")),
               says("strategies[0].grid: a matrix of size 20"));
    CHECK_THAT(lab.problems(R"("platform": "bus", "workload": "tasks", "strategies": ["submatrix"])"),
               says(R"(submatrix needs a workload of the kind "matrix")"));
}

TEST_CASE("a strategy that needs more memory than a host has fails with that reason") {
    const Lab lab;
    const auto run = [&lab](std::string_view memory, int cores, std::string_view strategy, std::string_view more = "") {
        lab.write_platform(fmt::format(
            R"(<host id="master" speed="1Gf"/><host id="a" speed="1Gf" core="{}"><prop id="memory" value="{}"/></host>
            <link id="wire" bandwidth="1MBps"/><route src="master" dst="a"><link_ctn id="wire"/></route>)",
            cores, memory));
        return lab.run(fmt::format(
            R"("platform": "p.xml", "workload": {{"kind": "matrix", "size": 100}}, "strategies": [{{"kind": "{}"{}}}])",
            strategy, more));
    };
    // Send holds A, and three columns in and out: 80,000 + 4,800 bytes.
    CHECK(run("84.8kB", 1, "send").status == Status::ok);
    const Result short_of_it = run("84kB", 1, "send");
    CHECK(short_of_it.status == Status::stalled);
    CHECK_THAT(short_of_it.reason, says("host \"a\" has 84 kB of memory, but needs 84.8 kB"));
    CHECK(run("100kB", 2, "send").status == Status::stalled);
    // Three blocks of 34 × 34.
    CHECK(run("27744", 1, "cached-submatrix").status == Status::ok);
    CHECK(run("27743", 1, "submatrix").status == Status::stalled);
    // Two products that use one block of A: five blocks of 50 × 50.
    CHECK(run("100kB", 1, "cached-submatrix", R"(, "grid": 2, "min_chunk": 2)").status == Status::ok);
    CHECK(run("99kB", 1, "cached-submatrix", R"(, "grid": 2, "min_chunk": 2)").status == Status::stalled);
}

}  // namespace loadstone
