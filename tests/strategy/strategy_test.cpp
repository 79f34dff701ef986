#include "sim/base/division.hpp"
#include "sim/families/tasks/strategies/planned/plan.hpp"
#include "support/testing.hpp"

namespace loadstone {
namespace {

using Shares = std::vector<std::vector<TaskId>>;

/// Tasks of 1 Gf on workers of 1, 3 and 2 Gf/s, with free messages.
Result on_three_workers(std::string_view strategy, int tasks, std::string_view more = "") {
    return Lab().run(
        fmt::format(R"("platform": {{"kind": "switch", "workers": 3, "speed": ["1Gf", "3Gf", "2Gf"], "latency": 0}},
        "workload": {{"kind": "tasks", "count": {}}}, "strategies": [{}]{})",
                    tasks, strategy, more));
}

std::vector<std::size_t> task_counts(const Result& result) {
    std::vector<std::size_t> counts;
    counts.reserve(result.workers.size());
    for (const WorkerResult& worker : result.workers) counts.push_back(worker.figures.tasks);
    return counts;
}

using Counts = std::vector<std::size_t>;

}  // namespace

TEST_CASE("largest remainders share out what rounding down leaves") {
    // Quotas 1.4, 2.8, 2.8; and 2.5, 2.5.
    CHECK(apportion(7, {1, 2, 2}) == Counts{1, 3, 3});
    CHECK(apportion(5, {0.1 + 0.2, 0.3}) == Counts{3, 2});
    CHECK(apportion(5, {0.3, 0.1 + 0.2}) == Counts{3, 2});
    CHECK(apportion(3, {0, 1}) == Counts{0, 3});
}

TEST_CASE("static shares are contiguous and cyclic ones dealt, in the strategy's order") {
    CHECK(tasks_by_chunk(on_three_workers(R"("static")", 7)) == Shares{{0, 1, 2}, {3, 4}, {5, 6}});
    CHECK(tasks_by_chunk(on_three_workers(R"("cyclic")", 7)) == Shares{{0, 3, 6}, {1, 4}, {2, 5}});
    CHECK(tasks_by_chunk(on_three_workers(R"("cyclic")", 2)) == Shares{{0}, {1}});
    CHECK(task_counts(on_three_workers(R"({"kind": "static", "order": "fast-first"})", 5)) == Counts{1, 2, 2});
    CHECK(task_counts(on_three_workers(R"({"kind": "cyclic", "order": "slow-first"})", 5)) == Counts{2, 1, 2});
}

TEST_CASE("fixed distribution follows the speeds, shuffles, and returns each result alone") {
    const Result result = on_three_workers(R"("fixed-distribution")", 12);
    CHECK(task_counts(result) == Counts{2, 6, 4});
    CHECK(result.figures[figure::messages] == 3 + 12);
    const Shares in_order{{0, 1}, {2, 3, 4, 5, 6, 7}, {8, 9, 10, 11}};
    CHECK(tasks_by_chunk(result) != in_order);
    CHECK(tasks_by_chunk(on_three_workers(R"({"kind": "fixed-distribution", "shuffle": false})", 12)) == in_order);
}

TEST_CASE("each forecast sees its own part of the history") {
    // worker-1 reads 1, 1, 0 and then 1/3 at the start; from just after it, it is at 2/3.
    const char* const load = R"(, "start": 30, "load": [{"hosts": "worker-1", "kind": "steps",
        "points": [[20, 0], [30, 0.3333333333333333], [30.000001, 0.6666666666666666]]}])";
    const auto counts_with = [load](std::string_view forecast, int tasks) {
        return task_counts(on_three_workers(
            fmt::format(R"({{"kind": "fixed-distribution", "forecast": "{}"}})", forecast), tasks, load));
    };
    CHECK(counts_with("none", 60) == Counts{10, 30, 20});
    CHECK(counts_with("last", 40) == Counts{10, 10, 20});
    CHECK(counts_with("mean", 19) == Counts{4, 7, 8});
    CHECK(counts_with("oracle", 50) == Counts{10, 20, 20});
}

TEST_CASE("history_weight blends in what earlier trials had") {
    // Trial 1 starts at t = 100 with a reading of 1, after a period at 0.2: the blend is 0.6, and 1 is delivered.
    const std::vector<Record> records =
        Lab().run_all(R"("platform": {"kind": "bus", "workers": 1}, "workload": {"kind": "tasks", "count": 1},
        "load": [{"kind": "steps", "points": [[0, 0.2], [100, 1]]}], "trials": 2, "trial_spacing": 100,
        "strategies": [{"kind": "fixed-distribution", "forecast": "last", "history_weight": 0.5}])");
    CHECK(records[0].result.figures[figure::prediction_error].value() < 1e-9);
    CHECK(records[1].result.figures[figure::prediction_error].value() == about(0.4));
}

TEST_CASE("a queue hands out chunks in order, none below min_chunk but the last") {
    CHECK(tasks_by_chunk(on_three_workers(R"({"kind": "self-scheduling", "chunk": 2})", 5)) ==
          Shares{{0, 1}, {2, 3}, {4}});
    CHECK(tasks_by_chunk(on_three_workers(R"({"kind": "work-queue", "min_chunk": 3})", 5)) ==
          Shares{{0, 1, 2}, {3, 4}});
}

}  // namespace loadstone
