#include "support/testing.hpp"

namespace loadstone {
namespace {

/// Two tasks: worker-0 gets one of 2 Gf, and the master's worker one of 10 Gf.
std::string two_tasks(std::string_view master_works, std::string_view more) {
    return fmt::format(R"("platform": {{"kind": "switch", "workers": 1, "latency": 0, "bandwidth": "1MBps"}},
        "master_works": {}, "strategies": ["self-scheduling"],
        "workload": {{"kind": "tasks", "costs": ["2Gf", "10Gf"]{})",
                       master_works, more);
}

}  // namespace

TEST_CASE("the master's worker comes last, and its messages cross no link") {
    const Result result = Lab().run(two_tasks("true", R"(, "input_bytes": "5MB"})"));
    CHECK(result.workers.at(1).name == "master");
    CHECK(result.figures[figure::execution_time].value() == about(10));
    CHECK(result.figures[figure::bytes_to_workers] == 10e6);
}

TEST_CASE("the master's worker shares the CPU, or at low priority waits for it") {
    // A message costs 1 s of CPU. Both chunks are sent by t = 2, and the master's worker starts at 3. worker-0's result
    // comes at 5. The master's host has 16 s of work in all, and is never idle.
    const std::string costs = R"(}, "messages": {"cpu_flops": "1Gf"})";
    const Result shared = Lab().run(two_tasks("true", costs));
    const Result low = Lab().run(two_tasks(R"("low-priority")", costs));
    CHECK(shared.figures[figure::execution_time].value() == about(2 + 1 + 10 + 1 + 1 + 1));
    CHECK(low.figures[figure::execution_time].value() == about(16));
    // Handling that result takes 2 s at half speed, and 1 s with priority.
    CHECK(shared.figures[figure::master_busy].value() == about(5.0 / 16));
    CHECK(low.figures[figure::master_busy].value() == about(4.0 / 16));
}

TEST_CASE("a worker at low priority gives way every time, and under load") {
    // The master's host, at half speed, handles 2 × 6 messages of 0.1 Gf and its worker 2, beside a task of 10 Gf.
    const Result result =
        Lab().run(R"("platform": {"kind": "switch", "workers": 1, "latency": 0}, "master_works": "low-priority",
        "load": [{"hosts": "master", "kind": "constant", "available": 0.5}], "messages": {"cpu_flops": "0.1Gf"},
        "workload": {"kind": "tasks", "costs": [1e9, 1e10, 1e9, 1e9, 1e9, 1e9]}, "strategies": ["self-scheduling"])");
    CHECK(result.figures[figure::execution_time].value() == about((1.2 + 0.2 + 10) / 0.5));
    CHECK(result.figures[figure::master_busy].value() == about(1.2 / 11.4));
}

TEST_CASE("a working master may be the only host, and failures spare it by default") {
    const Lab lab;
    lab.write_platform(R"(<host id="alone" speed="1Gf"/>)");
    CHECK(lab.time_of(R"("platform": "p.xml", "master_works": true, "workload": "tasks", "strategies": ["guided"])") ==
          about(100));
    CHECK(lab.time_of(R"("platform": "switch", "worker_count": 2, "master_works": true, "workload": "tasks",
        "failures": [{"kind": "scripted", "down": [[0, null]]}], "strategies": ["guided"])") == about(100));
}

}  // namespace loadstone
