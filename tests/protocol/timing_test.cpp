#include "support/testing.hpp"

namespace loadstone {

TEST_CASE("with prefetch k a worker keeps k chunks coming") {
    // A round trip takes 2 s and a task 1 s. With k = 0 each task costs both. With 1, a task starts every 2 s from
    // t = 1. With 2, they start at 1, 3, 4, 5, 6. Each task but those asked for in one go has its own request.
    const Lab lab;
    lab.write_pair("", R"(bandwidth="1MBps" latency="1s")");
    const auto run_with = [&lab](int prefetch) {
        return lab
            .run(fmt::format(R"("platform": "p.xml", "workload": {{"kind": "tasks", "count": 5}},
            "strategies": [{{"kind": "work-queue", "prefetch": {}}}])",
                             prefetch))
            .figures;
    };
    CHECK(run_with(0)[figure::execution_time].value() == about(15));
    CHECK(run_with(0)[figure::messages] == 10);
    CHECK(run_with(1)[figure::execution_time].value() == about(9 + 1 + 1));
    CHECK(run_with(1)[figure::messages] == 15);
    CHECK(run_with(2)[figure::execution_time].value() == about(6 + 1 + 1));
}

TEST_CASE("shared data travels once, and headers are not payload") {
    const Lab lab;
    lab.write_pair();
    const Result result =
        lab.run(R"("platform": "p.xml", "strategies": ["self-scheduling"], "messages": {"header_bytes": "100kB"},
        "workload": {"kind": "tasks", "count": 2, "shared_bytes": "3MB", "input_bytes": "1MB", "output_bytes": "500kB"})");
    CHECK(result.figures[figure::execution_time].value() == about(3 + 2 * (1.1 + 1 + 0.6)));
    CHECK(result.figures[figure::bytes_to_workers] == 5e6);
    CHECK(result.figures[figure::bytes_to_master] == 1e6);
}

TEST_CASE("a message's bytes cost CPU at both ends, and every second is accounted for") {
    // Packing and unpacking 1 MB take 0.2 s each, and the result's 0.5 MB 0.1 s each.
    const Lab lab;
    lab.write_pair();
    const Result result =
        lab.run(R"("platform": "p.xml", "strategies": ["static"], "messages": {"cpu_flops_per_byte": 200},
        "workload": {"kind": "tasks", "count": 1, "input_bytes": "1MB", "output_bytes": "500kB"})");
    CHECK(result.figures[figure::execution_time].value() == about(0.2 + 1 + 0.2 + 1 + 0.1 + 0.5 + 0.1));
    CHECK(result.figures[figure::master_busy].value() == about(0.3 / 3.1));
    const WorkerFigures& worker = result.workers[0].figures;
    CHECK(worker.waiting == about(1.2));
    CHECK(worker.overhead == about(0.3));
    CHECK(worker.computing == about(1));
    CHECK(worker.idle == about(0.6));
    CHECK(result.chunks[0].assigned == 0);
    CHECK(result.chunks[0].start == about(1.4));
    CHECK(result.chunks[0].end == about(2.4));
}

TEST_CASE("the master handles one message at a time") {
    // It alone is slow: 1 s a message, for four chunks and then four results.
    const Result result =
        Lab().run(R"("platform": {"kind": "switch", "workers": 4, "speed": "1Pf", "master_speed": "1kf", "latency": 0},
        "messages": {"cpu_flops": "1kf"}, "workload": {"kind": "tasks", "count": 4}, "strategies": ["self-scheduling"])");
    CHECK(result.figures[figure::execution_time].value() == about(8));
    CHECK(result.figures[figure::master_busy].value() == about(1));
}

TEST_CASE("a blocking send holds the sender until the transfer ends") {
    // Each result takes 2 s, during which the worker does not compute. Without the limit they overlap with the
    // computing, and the link is busy from t = 1 on.
    const Lab lab;
    lab.write_pair();
    const std::string keys =
        R"("platform": "p.xml", "strategies": ["fixed-distribution"], "workload": {"kind": "tasks", "count": 3, "output_bytes": "2MB"})";
    CHECK(lab.time_of(keys + R"(, "messages": {"max_in_flight": 1})") == about(3 * (1 + 2)));
    CHECK(lab.time_of(keys) == about(1 + 3 * 2));
}

TEST_CASE("a run is given up at its time limit, but not if it ends just then") {
    const Lab lab;
    lab.write_pair();
    const std::string keys =
        R"("platform": "p.xml", "strategies": ["self-scheduling"], "workload": {"kind": "tasks", "count": 3}, "time_limit": )";
    CHECK(lab.time_of(keys + "3") == about(3));
    const Result result = lab.run(keys + "2.5");
    CHECK(result.status == Status::time_limit);
    CHECK_FALSE(result.figures[figure::execution_time]);
    CHECK(result.figures[figure::simulated_time] == 2.5);
    CHECK(result.figures[figure::tasks_completed] == 2);
    CHECK(result.workers[0].figures.wasted == about(0.5));
    CHECK(result.chunks[2].outcome == Outcome::discarded);
}

}  // namespace loadstone
