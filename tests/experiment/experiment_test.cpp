#include <unistd.h>

#include <stop_token>

#include "sim/experiment/run_experiment.hpp"
#include "sim/families/tasks/strategies/planned/plan.hpp"
#include "sim/family/add_strategy.hpp"
#include "sim/os/files.hpp"
#include "support/testing.hpp"

namespace loadstone {

namespace {

// Twenty tasks of 1 s on four workers take 5 s.
constexpr std::string_view twelve_runs = R"("platform": {"kind": "bus", "workers": 4, "latency": 0},
    "workload": {"kind": "tasks", "count": 20}, "strategies": ["static", "cyclic"], "trials": 6)";

}  // namespace

TEST_CASE("an experiment is a library call that gives records, progress and the report's data") {
    const Lab lab;
    Experiment experiment(lab.source(twelve_runs), {});
    std::vector<std::size_t> done;
    std::size_t records = 0;
    const auto progress = [&done](const RunProgress& now) {
        if (now.runs == 12) done.push_back(now.simulated);
    };
    const ExperimentOutcome outcome = run_experiment(
        experiment, {.runs = {.progress = progress}, .wants_report_data = true}, [&records](const Record& record) {
            CHECK(record.id.run == records++);
            CHECK(record.result.figures[figure::execution_time].value() == about(5));
        });
    CHECK(records == 12);
    CHECK(std::ranges::is_sorted(done));
    CHECK((done.front() == 0 && done.back() == 12));
    CHECK(outcome.errors.count == 0);
    CHECK(outcome.report.details().at(0).strategies.at(1).timeline.value().length == about(5));
}

TEST_CASE("a cancelled experiment goes on from where it stopped") {
    const Lab lab;
    Experiment experiment(lab.source(twelve_runs), {});
    const auto run_into = [&](const std::string& name, std::size_t stop_after) {
        const std::unique_ptr<ResultFolder> folder = claim_result_folder(experiment, lab.folder() / name);
        std::stop_source stop;
        run_experiment(experiment, {.runs = {.stop = stop.get_token()}, .folder = folder.get()},
                       [&](const Record& record) {
                           if (record.id.run + 1 == stop_after) stop.request_stop();
                       });
        return folder->manifest().runs_reused;
    };
    const auto table_of = [&lab](const std::string& name) { return read_file(lab.folder() / name / "runs.csv", {}); };
    CHECK_THROWS_AS(run_into("stopped", 5), Cancelled);
    CHECK_THROWS_AS(run_into("stopped", 2), Cancelled);
    CHECK(run_into("stopped", 0) == 5);
    CHECK(run_into("whole", 0) == 0);
    CHECK(table_of("stopped") == table_of("whole"));
    CHECK(std::filesystem::exists(lab.folder() / "stopped/report.html"));
}

TEST_CASE("an experiment and its folder can be used again after a callback has thrown") {
    const Lab lab;
    Experiment experiment(lab.source(twelve_runs), {});
    const std::unique_ptr<ResultFolder> again = claim_result_folder(experiment, lab.folder() / "again");
    const std::unique_ptr<ResultFolder> whole = claim_result_folder(experiment, lab.folder() / "whole");
    const auto fail = [](const Record& record) {
        if (record.id.run == 1) throw std::runtime_error("the client has gone");
    };
    CHECK_THROWS_WITH(run_experiment(experiment, {.runs = {.jobs = 3}, .folder = again.get()}, fail), says("has gone"));
    for (ResultFolder* folder : {again.get(), whole.get()}) run_experiment(experiment, {.folder = folder});
    CHECK(again->manifest().runs_reused == 2);
    CHECK(read_file(again->path() / "summary.csv", {}) == read_file(whole->path() / "summary.csv", {}));
    CHECK_THROWS_WITH(run_experiment(experiment, {.runs = {.jobs = 0}}), says("at least one job"));
}

TEST_CASE("cancelling does not wait for a run that never ends") {
    const auto hang = [](const SchedulerContext&) {
        ::pause();
        return Plan{};
    };
    add_strategy(MasterKind{{"hangs", "", {}}, [hang](const Value&) { return from_plan(hang); }});
    const Lab lab;
    Experiment experiment(lab.source(R"("platform": "switch", "workload": "tasks", "strategies": ["hangs"])"), {});
    std::stop_source stop;
    int calls = 0;
    const auto progress = [&](const RunProgress&) {
        if (++calls == 3) stop.request_stop();
    };
    CHECK_THROWS_AS(run_experiment(experiment, {{.progress = progress, .stop = stop.get_token()}}), Cancelled);
}

}  // namespace loadstone
