#include "sim/families/tasks/strategies/adaptive/futures.hpp"
#include "support/testing.hpp"

namespace loadstone {
namespace {

Result adapt(const std::string& keys, std::string_view candidates) {
    return Lab().run(keys + fmt::format(R"("strategies": [{{"kind": "adaptive", "candidates": [{}]}}])", candidates));
}

}  // namespace

TEST_CASE("adaptive predicts what can be worked out, and picks the faster") {
    // 20 tasks of 1 s on two workers, with a round trip of 0.5 s: once for a share, and ten times for single tasks.
    const Result result = adapt(R"("platform": {"kind": "switch", "workers": 2, "latency": 0.125},
        "workload": {"kind": "tasks", "count": 20}, )",
                                R"("self-scheduling", "static")");
    REQUIRE(result.choices.size() == 1);
    const Choice& choice = result.choices.front();
    CHECK(choice.name == "static");
    CHECK(choice.predicted == about(10.5));
    CHECK(choice.runner_up_predicted == about(15));
    CHECK(result.figures[figure::execution_time].value() == about(10.5));
}

TEST_CASE("with one candidate, adaptive is that strategy, and predicts it well where nothing is left to chance") {
    const std::string candidate =
        GENERATE(R"("fixed-distribution")", R"("work-queue")", R"("broadcast")",
                 R"({"kind": "guided", "order": "slow-first"})", R"({"kind": "awf-c", "prefetch": 2})",
                 R"({"kind": "factoring", "replicate": true})", R"({"kind": "send", "distribute": "multicast"})");
    const std::string kind = GENERATE("switch", "bus");
    const std::string keys = fmt::format(
        R"("platform": {{"kind": "{}", "workers": 6, "speed": [1e9, 3e9], "latency": 0.01, "bandwidth": 1e7}},
        "load": [{{"hosts": "worker-1", "kind": "constant", "available": 0.5}}], "messages": {{"cpu_flops": 1e7}},
        "workload": {{"kind": "tasks", "count": 300, "input_bytes": 2e5, "output_bytes": 1e5, "shared_bytes": 1e7}}, )",
        kind);
    INFO(candidate << " on a " << kind);
    const Result alone = Lab().run(keys + fmt::format(R"("strategies": [{}])", candidate));
    const Result adapted = adapt(keys, candidate);
    CHECK(tasks_by_chunk(adapted) == tasks_by_chunk(alone));
    CHECK(adapted.figures[figure::execution_time] == alone.figures[figure::execution_time]);
    CHECK(adapted.figures[figure::predicted_time].value() ==
          about(alone.figures[figure::execution_time].value(), 0.05));
}

TEST_CASE("adaptive changes for the unassigned work when the speeds change") {
    // Prefetching hides the round trip, but leaves 4 tasks waiting at a worker that comes to need 50 s for each.
    const std::string keys = R"("platform": {"kind": "switch", "workers": 4, "latency": 0.025},
        "load": [{"hosts": "worker-0", "kind": "steps", "points": [[0, 1], [15, 0.02]]}],
        "workload": {"kind": "tasks", "count": 1100}, )";
    const Result result = adapt(keys, R"("self-scheduling", {"kind": "self-scheduling", "prefetch": 4})");
    REQUIRE(result.choices.size() >= 2);
    CHECK(result.choices[0].candidate == 1);
    CHECK(result.choices.back().candidate == 0);
    // The sensor is read every 10 s, and a result may tell sooner.
    CHECK((result.choices[1].time > 15 && result.choices[1].time < 21));
    CHECK(result.figures[figure::execution_time].value() <
          Lab().time_of(keys + R"("strategies": [{"kind": "self-scheduling", "prefetch": 4}])"));
}

TEST_CASE("adaptive commits no work early for nothing, nor any to a host that is down") {
    const std::string keys =
        R"("platform": {"kind": "switch", "workers": 4}, "workload": {"kind": "tasks", "count": 120}, "strategies": ["adaptive"], )";
    // Three workers need 40 s. If the fourth does 10 tasks and then half as many as they, 10 + 80 ÷ 3.5 s.
    CHECK(Lab().time_of(keys + R"("failures": [{"hosts": "worker-1", "kind": "scripted", "down": [[0, null]]}])") ==
          about(40, 0.01));
    CHECK(Lab().time_of(keys + R"("load": [{"hosts": "worker-1", "kind": "steps", "points": [[0, 1], [10, 0.5]]}])") ==
          about(10 + 80 / 3.5, 0.05));
}

TEST_CASE("a few workers and chunks stand for many in a prediction") {
    // The master needs 2 ms for each of 40,000 tasks, and the workers together only 40 s for all.
    const Result result = adapt(R"("platform": {"kind": "switch", "workers": 1000}, "messages": {"cpu_flops": 1e6},
        "workload": {"kind": "tasks", "count": 40000}, )",
                                R"("self-scheduling", "static")");
    CHECK(result.choices.front().predicted == about(41, 0.02));
    CHECK(result.choices.front().runner_up_predicted == about(80, 0.05));
}

TEST_CASE("a replay of load has the readings' mean, and begins like the present") {
    const LoadHistory history({1, 1, 0.5, 0.5, 0.25, 0.25}, 10, 0.5);
    RandomStream random(StreamKey(1));
    for (int i = 0; i < 20; ++i) {
        const LoadHistory::Replay replay = history.replay(random);
        CHECK(replay.end_of(0, 1) == about(2));
        // There and back takes 120 s, and gives 70 s of work.
        CHECK(replay.end_of(3, 7 * 70) == about(3 + 7 * 120));
    }
}

TEST_CASE("what adaptive cannot predict is refused as a candidate") {
    const auto problems = [](std::string_view candidate) {
        return Lab().problems(fmt::format(
            R"("platform": "switch", "workload": "matrix", "strategies": [{{"kind": "adaptive", "candidates": ["static", {}]}}])",
            candidate));
    };
    CHECK_THAT(problems(R"("guidded")"), says(R"(strategies[0].candidates[1])"));
    for (const char* kind : {R"("adaptive")", R"("work-stealing")", R"({"kind": "external", "command": ["x"]})"})
        CHECK_THAT(problems(kind), says("cannot be a candidate"));
    CHECK_THAT(problems(R"({"kind": "fixed-distribution", "forecast": "oracle"})"), says("oracle"));
    CHECK_THAT(problems(R"("submatrix")"), says("cannot change the workload"));
}

}  // namespace loadstone
