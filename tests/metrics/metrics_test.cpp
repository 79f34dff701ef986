#include "sim/metrics/summary.hpp"
#include "sim/report/comparison.hpp"
#include "sim/report/phrases.hpp"
#include "sim/report/sweep_overview.hpp"
#include "support/testing.hpp"

namespace loadstone {
namespace {

/// A list of times for each strategy; `never` is a stalled trial.
PointSummary summary_of(const std::vector<std::vector<Seconds>>& times, bool of_tree = false) {
    PointTally tally;
    for (std::size_t strategy = 0; strategy < times.size(); ++strategy) {
        for (const Seconds time : times[strategy]) {
            Result result{time == never ? Status::stalled : Status::ok, ""};
            if (time != never) result.figures.set(figure::execution_time, time);
            if (of_tree) result.figures.set(figure::answer, 1);
            tally.add(strategy, std::to_string(strategy), result);
        }
    }
    return tally.summarise();
}

}  // namespace

TEST_CASE("a record's figures follow their definitions") {
    // worker-0 (1 Gf/s) gets 1 + 5 Gf, and worker-1 (2 Gf/s, half free) 1 + 1 Gf. worker-2 is no part of it.
    const Result result = Lab().run(
        R"("platform": {"kind": "bus", "workers": 3, "speed": ["1Gf", "2Gf", "9Gf"], "latency": 0}, "worker_count": 2,
        "load": [{"hosts": "worker-1", "kind": "constant", "available": 0.5}],
        "workload": {"kind": "tasks", "costs": ["1Gf", "5Gf", "1Gf", "1Gf"]}, "strategies": ["static"])");
    const RunFigures& figures = result.figures;
    CHECK(figures[figure::execution_time].value() == about(6));
    CHECK(figures[figure::resource_efficiency].value() == about(6.0 / 6 * 0.5 + 2.0 / 6 * 0.5));
    CHECK(figures[figure::speedup].value() == about(4.0 / 6));
    CHECK(figures[figure::efficiency].value() == about(2.0 / 6));
    CHECK(figures[figure::lower_bound].value() == about(5));
    CHECK(figures[figure::allocation_error].value() == about(6.0 / 8 / 0.5 - 1));
    CHECK_FALSE(figures[figure::prediction_error]);
    CHECK(figures[figure::chunks] == 2);
    CHECK(figures[figure::messages] == 4);
    CHECK(result.workers[1].figures.flops == 2e9);
    CHECK(result.workers[1].figures.idle == about(4));
}

TEST_CASE("a worker that never computes counts with its mean available speed") {
    const Result result =
        Lab().run(R"("platform": {"kind": "bus", "workers": 2, "latency": 0}, "strategies": ["self-scheduling"],
        "load": [{"hosts": "worker-1", "kind": "steps", "points": [[0.5, 0]]}], "workload": {"kind": "tasks", "count": 1})");
    CHECK(result.figures[figure::resource_efficiency].value() == about(1 / 1.5));
    CHECK_FALSE(result.figures[figure::allocation_error]);
}

TEST_CASE("a run of no work has no efficiency") {
    const Result result = Lab().run(R"("platform": {"kind": "bus", "latency": 0}, "strategies": ["fixed-distribution"],
        "workload": {"kind": "tasks", "cost": 0})");
    CHECK(result.figures[figure::execution_time] == 0);
    CHECK(result.figures[figure::lower_bound] == 0);
    CHECK_FALSE(result.figures[figure::resource_efficiency]);
}

TEST_CASE("a confidence interval uses Student's t") {
    // t(0.975, 4) = 2.776445 in the tables; the deviation of 1 to 5 is √2.5.
    const Estimate found = estimate({1, 2, 3, 4, 5}).value();
    CHECK(found.mean == about(3));
    CHECK(found.margin.value() == about(2.776445 * std::sqrt(2.5 / 5), 1e-6));
    CHECK_FALSE(estimate({7}).value().margin);
    CHECK(median({4, 1, 3, 2}) == 2.5);
}

TEST_CASE("pairing by trial tells apart strategies whose intervals overlap") {
    const PointSummary point = summary_of({{11, 21.2, 30.8}, {10, 20, 30}, {9, 22, 30}});
    CHECK(point.ranking == std::vector<std::size_t>{1, 2, 0});
    CHECK(point.strategies[0].behind_best.value().mean == about(1));
    // t(0.975, 2) = 4.302653
    CHECK(point.strategies[0].behind_best.value().margin.value() == about(4.302653 * 0.2 / std::sqrt(3), 1e-6));
    CHECK_FALSE(point.strategies[0].ties_with_best);
    CHECK(point.strategies[2].ties_with_best);
}

TEST_CASE("neighbours further down the ranking can tie too") {
    const PointSummary point = summary_of({{1, 1, 1}, {5, 6, 5}, {6, 5, 6}, {9, 8, 9}});
    CHECK_FALSE(point.strategies[2].ties_with_best);
    CHECK(point.strategies[2].ties_with_previous);
    CHECK_FALSE(point.strategies[3].ties_with_previous);
    CHECK_THAT(comparison_table(point), says("1 cannot be told apart from 2"));
}

TEST_CASE("a strategy that is far behind on average does not tie for first, however widely it varies") {
    // The last is 8 ± 34 behind, which is 80% of the leader's time.
    const PointSummary point = summary_of({{10, 10, 10}, {11, 11, 11}, {10, 10, 34}});
    CHECK_FALSE(point.is_tied());
    CHECK_THAT(verdict(point), says("0 wins"));
    CHECK_THAT(verdict(summary_of({{10, 10, 10}, {10, 10, 34}})), says("varies too much to be sure"));
}

TEST_CASE("the overview shows a tie wherever the map does") {
    // The second is behind for certain, and the third, at 2 ± 8.6, is not.
    const PointSummary point = summary_of({{10, 10, 10}, {11, 11, 11}, {10, 10, 16}});
    const Sweep sweep;
    Winners winners{sweep};
    winners.add(point);
    CHECK(winners.name(winners.points[0]) == "(tie)");
    SweepOverview overview(sweep);
    overview.add(point);
    CHECK_THAT(overview.text(), says(" tie\n"));
}

TEST_CASE("a small lead on a tree may be chance, unless the trials differ") {
    const auto caution = [](const std::vector<std::vector<Seconds>>& times) {
        return caution_on(summary_of(times, true));
    };
    CHECK_THAT(caution({{10}, {11}}), says("may be chance"));
    CHECK_THAT(caution({{10, 10, 10}, {11, 11, 11}}), says("may be chance"));
    CHECK(caution({{10}, {13}}).empty());
    CHECK(caution({{10, 10.1, 10.2}, {11, 11.1, 11.2}}).empty());
    CHECK(caution_on(summary_of({{10}, {11}})).empty());
}

TEST_CASE("a correlation is Pearson's r") {
    // The covariance is 1/3, and each variance 2/3.
    CHECK(correlation({1, 2, 3}, {1, 3, 2}) == about(0.5));
}

TEST_CASE("a strategy cannot win by leaving its hard trials unfinished") {
    const PointSummary point = summary_of({{1, never, 1}, {2, 9, 4}, {never, never, never}});
    CHECK(point.ranking == std::vector<std::size_t>{1, 0, 2});
    CHECK(point.strategies[0].behind_best.value().mean == about(-2));
    CHECK_FALSE(point.strategies[2].time);
    CHECK_FALSE(point.strategies[2].ties_with_best);
}

TEST_CASE("finishing more trials wins only if chance does not explain it") {
    // Five of a kind has a chance of 2 ÷ 32, and six of 2 ÷ 64.
    const std::vector<Seconds> steady(7, 2);
    CHECK(summary_of({steady, {1, 1, never, never, never, never, never}}).strategies[1].ties_with_best);
    const PointSummary six = summary_of({steady, {1, never, never, never, never, never, never}});
    CHECK_THAT(comparison_table(six), says("0 wins: it finished the most trials"));
    CHECK(summary_of({{1, never, never}, {never, 2, never}}).strategies[1].ties_with_best);
}

}  // namespace loadstone
