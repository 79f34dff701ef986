#include "support/testing.hpp"

namespace loadstone {
namespace {

using Items = std::vector<std::size_t>;

/// Two clients, with free messages. By default an item takes 1 ms at 1 Gf.
std::string pool(std::string_view speeds, int size, int iterations, std::string_view cost = "[0, 1e6]") {
    return fmt::format(R"("platform": {{"kind": "switch", "workers": 2, "speed": {}, "latency": 0}},
        "workload": {{"kind": "iterative", "size": {}, "iterations": {}, "cost": {}}}, )",
                       speeds, size, iterations, cost);
}

Result run_with(const std::string& keys, std::string_view strategy) {
    return Lab().run(keys + fmt::format(R"("strategies": [{}])", strategy));
}

Items shares_in(const Result& result, std::size_t iteration) {
    Items shares;
    const IterationResult chosen = iterations_of(result).at(iteration);
    for (const IterationResult::Share& share : chosen.shares) shares.push_back(share.items);
    return shares;
}

}  // namespace

TEST_CASE("equal shares wait for the slower client, and benchmarked ones end together") {
    const std::string keys = pool("[1e9, 3e9]", 1000, 3);
    const Result equal = run_with(keys, R"("equal-split")");
    CHECK(equal.figures[figure::execution_time].value() == about(3 * 0.5));
    CHECK(equal.figures[figure::finish_spread].value() == about(1 - 1.0 / 3));
    CHECK(equal.figures[figure::lower_bound].value() == about(3 * 0.25));
    CHECK(!iterations_of(equal)[0].predicted);
    for (const char* kind : {"benchmark-split", "polynomial", "feedback"}) {
        const Result result = run_with(keys, fmt::format(R"("{}")", kind));
        CHECK(shares_in(result, 2) == Items{250, 750});
        CHECK(iterations_of(result)[2].predicted.value() == about(0.25));
        CHECK(result.figures[figure::execution_time].value() == about(3 * 0.25));
    }
}

TEST_CASE("with a cost of degree k, shares go by the k-th root of speed") {
    const auto [speeds, cost] =
        GENERATE(table<std::string, std::string>({{"[1e9, 4e9]", "[0, 0, 1000]"}, {"[1e9, 8e9]", "[0, 0, 0, 1]"}}));
    const std::string update = GENERATE("rescale", "least-squares");
    const Result result =
        run_with(pool(speeds, 3000, 2, cost), fmt::format(R"({{"kind": "polynomial", "update": "{}"}})", update));
    CHECK(shares_in(result, 0) == Items{1000, 2000});
    CHECK(shares_in(result, 1) == Items{1000, 2000});
    CHECK(result.figures[figure::lower_bound].value() == about(2));
}

TEST_CASE("a share's time includes its journeys") {
    // 1 MB out, 1 s of work, and 0.5 MB back, with 10 ms each way.
    const Lab lab;
    lab.write_pair("", R"(bandwidth="1MBps" latency="10ms")");
    const Result result = lab.run(R"("platform": "p.xml", "strategies": ["polynomial"],
        "workload": {"kind": "iterative", "size": 1000, "iterations": 2, "input_bytes": 1000, "output_bytes": 500})");
    CHECK(iterations_of(result)[0].predicted.value() == about(2.52));
    CHECK(result.figures[figure::execution_time].value() == about(2 * 2.52));
    CHECK(result.figures[figure::bytes_to_workers] == 2e6);
    CHECK(result.figures[figure::bytes_to_master] == 1e6);
}

TEST_CASE("after a step in load each strategy moves by its own rule") {
    // The second client halves in speed as iteration 0 ends, so iteration 1 takes it 1.2 s.
    const std::string keys =
        pool("1e9", 1200, 3) + R"("load": [{"hosts": "worker-1", "kind": "steps", "points": [[0, 1], [0.6, 0.5]]}], )";
    CHECK(shares_in(run_with(keys, R"("benchmark-split")"), 2) == Items{600, 600});

    const Result rescaled = run_with(keys, R"("polynomial")");
    CHECK(shares_in(rescaled, 1) == Items{600, 600});
    CHECK(shares_in(rescaled, 2) == Items{800, 400});
    CHECK(rescaled.figures[figure::execution_time].value() == about(0.6 + 1.2 + 0.8));

    // The gains add up to a half, so its time is taken for √2 times the other's: 1200 ÷ (1 + √2) = 497.06.
    CHECK(shares_in(run_with(keys, R"({"kind": "feedback", "proportional": 0.2, "integral": 0.3})"), 2) ==
          Items{703, 497});

    // Timings of 1 and 2 with weights w and 1 give (w + 1/2) ÷ (w + 1/4) by relative errors: 1.5 at w = 1/4.
    const Result fitted = run_with(keys, R"({"kind": "polynomial", "update": "least-squares", "forgetting": 0.25})");
    CHECK(static_cast<double>(shares_in(fitted, 2)[1]) == about(1200 / 2.5, 0.02));

    // Iteration 1 is 300 + 300 items in 0.6 s, and then 400 + 200 in 0.4 s.
    const Result rounds = run_with(keys, R"({"kind": "multi-round", "rounds": 2})");
    CHECK(shares_in(rounds, 1) == Items{700, 500});
    CHECK(iterations_of(rounds)[1].time == about(1));
}

TEST_CASE("a revoked client's share is done again after a timeout") {
    const std::string keys =
        pool("1e9", 1000, 2) + R"("failures": [{"hosts": "worker-1", "kind": "scripted", "down": [[0.25, null]]}], )";
    const Result result = run_with(keys, R"("polynomial")");
    CHECK(iterations_of(result)[0].time == about(5 * 0.5 + 0.5));
    CHECK(iterations_of(result)[1].time == about(1));
    CHECK(shares_in(result, 0) == Items{1000, 0});
    CHECK(result.workers[1].figures.wasted == about(0.25));
    CHECK(iterations_of(run_with(keys, R"({"kind": "polynomial", "timeout": 1})"))[0].time == about(1 + 0.5));
}

TEST_CASE("the lower bound of iterative work does not follow a run's delays") {
    // 1 s with both clients; 1.5 s with one for only half a second; and 2 s without it.
    const Result result = run_with(
        pool("1e9", 2000, 3) + R"("failures": [{"hosts": "worker-1", "kind": "scripted", "down": [[1.5, null]]}], )",
        R"({"kind": "polynomial", "timeout": 100})");
    CHECK(result.figures[figure::lower_bound].value() == about(4.5));
    CHECK(run_with(pool("[1e9, 4e9]", 10, 2, "[1e9]"), R"("equal-split")").figures[figure::lower_bound].value() ==
          about(0.5));
}

TEST_CASE("a result that comes after its share was handed out again is not counted") {
    // The second client ends at 0.1 + 0.4 ÷ 0.4 = 1.1 s, while the first redoes its items from 1 s to 1.5 s.
    const Result result = run_with(
        pool("1e9", 1000, 1) + R"("load": [{"hosts": "worker-1", "kind": "steps", "points": [[0, 1], [0.1, 0.4]]}], )",
        R"({"kind": "equal-split", "timeout": 1})");
    CHECK(result.figures[figure::execution_time].value() == about(1.5));
    CHECK(result.figures[figure::tasks_completed] == 1000);
    CHECK(result.workers[1].figures.wasted == about(1.1));
}

TEST_CASE("a client that joins is benchmarked, and gets a share of the next iteration") {
    const Result result =
        run_with(pool("[1e9, 3e9]", 1500, 2) +
                     R"("failures": [{"hosts": "worker-1", "kind": "scripted", "down": [[0, 0.1]]}], )",
                 R"("benchmark-split")");
    CHECK(shares_in(result, 0) == Items{1500, 0});
    CHECK(shares_in(result, 1) == Items{375, 1125});
    // Probes of 10, 20 and 30 items, the last being 2% of the size.
    CHECK(result.workers[1].figures.overhead == about(0.06 / 3));
}

TEST_CASE("iterative work stalls only when no client will come back") {
    const auto with_outage = [](std::string_view end) {
        return run_with(
            pool("1e9", 1000, 2) + fmt::format(R"("failures": [{{"kind": "scripted", "down": [[0.7, {}]]}}], )", end),
            R"("polynomial")");
    };
    CHECK(with_outage("50").status == Status::ok);
    const Result result = with_outage("null");
    CHECK(result.status == Status::stalled);
    CHECK_THAT(result.reason, says("no client is left for iteration 1"));
    CHECK(iterations_of(result).size() == 1);
}

TEST_CASE("mistakes in iterative work are named") {
    const Lab lab;
    const std::string keys = pool("1e9", 1000, 2);
    CHECK_THAT(lab.problems(keys + R"("strategies": ["guided"])"), says("choose from equal-split"));
    CHECK_THAT(lab.problems(keys + R"("strategies": [{"kind": "feedback", "integral": 2}])"), says("unstable"));
    CHECK_THAT(lab.problems(keys + R"("strategies": [{"kind": "polynomial", "prefetch": 1}])"), says("prefetch"));
    CHECK_THAT(lab.problems(pool("1e9", 1'000'000, 5000) + R"("strategies": ["polynomial"])"), says("the limit is"));
    CHECK_THAT(lab.problems(R"("platform": "switch", "workload": "tasks", "strategies": ["polynomial"])"),
               says(R"(needs a workload of the kind "iterative")"));
}

}  // namespace loadstone
