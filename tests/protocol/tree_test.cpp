#include <numbers>

#include "sim/families/trees/workloads/tree_workload.hpp"
#include "support/testing.hpp"

namespace loadstone {
namespace {

/// PEs of 1 Gf on a switch, where a message takes `seconds`.
std::string pes(int count, double seconds = 0) {
    return fmt::format(R"("platform": {{"kind": "switch", "workers": {}, "latency": {}}}, "workers": "worker-*", )",
                       count, seconds / 2);
}

/// A root with so many leaves, all of 1 s.
std::string star(int leaves, std::string_view more = "") {
    return fmt::format(
        R"("workload": {{"kind": "tree", "problem": "random", "size": {}, "branching": {}, "total_flops": {}e9{}}}, )",
        leaves + 1, leaves, leaves + 1, more);
}

std::vector<WorkerId> pe_of_each_task(const Result& result) {
    std::vector<WorkerId> places(result.chunks.size());
    for (const Chunk& chunk : result.chunks) places.at(chunk.tasks.at(0)) = chunk.worker;
    return places;
}

}  // namespace

TEST_CASE("every strategy finds the right answer on any number of PEs") {
    // The queens are OEIS A000170. The board is 0 1 2 … 15 after the blank has gone right, down, right and down.
    const auto [problem, answer] = GENERATE(
        table<std::string, double>({{R"("queens", "size": 1)", 1},
                                    {R"("queens", "size": 3)", 0},
                                    {R"("queens", "size": 6, "cutoff": 9)", 4},
                                    {R"("queens", "size": 8, "cutoff": 2)", 92},
                                    {R"("fibonacci", "size": 10, "cutoff": 0)", 55},
                                    {R"("fibonacci", "size": 50, "cutoff": 42)", 12586269025},
                                    {R"("puzzle", "board": "1 5 2 3 4 6 10 7 8 9 0 11 12 13 14 15")", 4},
                                    {R"("puzzle", "board": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])", 0},
                                    {R"("puzzle", "cutoff": 3)", 42},
                                    {R"("romberg", "size": 9)", std::numbers::pi},
                                    {R"("romberg", "size": 1)", 47.0 / 15},
                                    {R"("random", "size": 500, "cutoff": 7, "imbalance": 0.9)", 500}}));
    const std::vector<Record> records =
        Lab().run_all(pes(16, 0.01) + fmt::format(R"("workload": {{"kind": "tree", "problem": {}}},
        "strategies": ["scatter", "random-allocation", "acwn", "work-stealing"], "sweep": {{"worker_count": [1, 2, 7, 16]}})",
                                                  problem),
                      2);
    for (const Record& record : records) {
        INFO(problem << " under " << record.label << " at " << brief(record.parameters) << ": "
                     << record.result.reason);
        CHECK(record.result.figures[figure::answer].value_or(-1) == about(answer, 1e-14));
        CHECK(record.result.figures[figure::answer] == records.front().result.figures[figure::answer]);
    }
}

TEST_CASE("a tree has the tasks that its cutoff leaves, and all the work") {
    // 1 + 10 + 72 + 364 placements; 2·F(20) − 1 calls; five levels of one task, and nine of 2^k − 1 for k from 2 to 10.
    const auto [problem, tasks] = GENERATE(
        table<std::string, std::size_t>({{"queens", 447}, {"fibonacci", 13529}, {"romberg", 2040}, {"random", 10000}}));
    const Workload workload = Lab().workload(fmt::format(R"({{"kind": "tree", "problem": "{}"}})", problem));
    CHECK(workload.size() == tasks);
    CHECK(workload.total_flops() == about(100e9));
}

TEST_CASE("imbalance makes a random tree deeper") {
    const auto depth = [](double imbalance) {
        return Lab()
            .workload<TreeWorkload>(fmt::format(
                R"({{"kind": "tree", "problem": "random", "size": 1023, "total_flops": 1023, "branching": 2, "imbalance": {}}})",
                imbalance))
            .longest_chain();
    };
    CHECK(depth(0) == 10);
    CHECK(depth(0.9) > 30);
}

TEST_CASE("scatter deals from the next PE on, and messages cost time and CPU") {
    // The root goes to PE 1, whose four children go to 2, 3, 0 and 1, as in the paper's example.
    const std::string keys = pes(4, 0.5) + star(4, R"(, "overhead_flops": 2e8)") +
                             R"("strategies": ["scatter"], "messages": {"cpu_flops": 1e8})";
    const Result result = Lab().run(keys);
    CHECK(pe_of_each_task(result) == std::vector<WorkerId>{1, 2, 3, 0, 1});
    // A message takes 0.7 s with its handling, and a task 1.2 s. The root ends at 1.9 s; the third child leaves 0.2 s
    // after the first, and its reply is handled by 1.9 + 0.2 + 0.7 + 1.2 + 0.7 s. Then the root's goes to PE 0.
    CHECK(result.figures[figure::execution_time].value() == about(5.4));
    CHECK(result.figures[figure::messages] == 8);
    CHECK(result.figures[figure::lower_bound].value() == about(2));
    CHECK(!result.figures[figure::master_busy]);
}

TEST_CASE("by default every host is a PE, and runs its newest task first") {
    CHECK(Lab().run(star(1) + R"("platform": "switch", "strategies": ["acwn"])").workers.size() == 9);
    const Result result = Lab().run(pes(1) + star(3) + R"("strategies": ["work-stealing"])");
    for (const Chunk& chunk : result.chunks) CHECK(chunk.start == (4 - chunk.tasks.at(0)) % 4);
}

TEST_CASE("a thief gets the oldest tasks, once its victim is between computations") {
    const auto [steal, expected] = GENERATE(
        table<std::string, std::vector<WorkerId>>({{"one", {0, 1, 1, 0, 0, 0, 0}}, {"half", {0, 1, 1, 1, 0, 0, 0}}}));
    // Its first request waits for the root. With one task a time, its next arrive just after a task has begun.
    const Result result = Lab().run(
        pes(2, 0.1) + star(6) + fmt::format(R"("strategies": [{{"kind": "work-stealing", "steal": "{}"}}])", steal));
    CHECK(pe_of_each_task(result) == expected);
}

TEST_CASE("on independent tasks the master deals equal shares, and collects each result") {
    // The second share is 0.1 s. Its owner then asks, and at 3 s gets the oldest task of the first.
    const Result result = Lab().run(
        pes(2) +
        R"("workload": {"kind": "tasks", "costs": [3e9, 3e9, 3e9, 0, 0, 1e8], "input_bytes": 1, "output_bytes": 2},
        "strategies": ["work-stealing"])");
    CHECK(pe_of_each_task(result) == std::vector<WorkerId>{1, 0, 0, 1, 1, 1});
    CHECK(result.figures[figure::execution_time].value() == about(6, 1e-6));
    CHECK((result.figures[figure::bytes_to_workers] == 7 && result.figures[figure::bytes_to_master] == 12));
}

TEST_CASE("a failure that loses a subtree stalls the run, and one that loses nothing does not") {
    const auto with = [](std::string_view trouble, std::string_view strategy = R"("scatter")") {
        return Lab().run(pes(4) + star(2) + fmt::format(R"("strategies": [{}], {})", strategy, trouble));
    };
    const auto down = [](std::string_view what, double time) {
        return fmt::format(R"("failures": [{{"kind": "scripted", {}, "down": [[{}, null]]}}])", what, time);
    };
    CHECK(with(down(R"("hosts": "worker-2")", 1.5)).reason ==
          R"(task 1 was lost, with its subtree, because host "worker-2" went down at 1.5 s)");
    CHECK_THAT(with(down(R"("hosts": "worker-1")", 1.5)).reason, says("task 0 was lost"));
    CHECK_THAT(with(down(R"("hosts": "worker-0")", 1.5)).reason, says("the answer was lost"));
    CHECK_THAT(with(down(R"("links": "link-worker-3")", 1.5)).reason,
               says(R"(the reply of task 2 was lost because link "link-worker-3)"));
    CHECK_THAT(
        with(R"("load": [{"kind": "steps", "hosts": "worker-0", "points": [[0.5, 0]]}])", R"("work-stealing")").reason,
        says(R"(host "worker-0" never again has CPU)"));
    CHECK(with(down(R"("hosts": "worker-3")", 0), R"({"kind": "work-stealing", "patience": 2})")
              .figures[figure::answer] == 3);
}

TEST_CASE("ACWN keeps the task that it is about to run") {
    CHECK(Lab()
              .run(pes(4, 0.5) + star(1) + R"("strategies": [{"kind": "acwn", "redistribute_gap": 0}])")
              .figures[figure::answer] == 2);
}

TEST_CASE("trees that cannot be run are refused") {
    const Lab lab;
    const auto problems = [&lab](std::string_view keys, std::string_view strategy = "acwn") {
        return lab.problems(pes(2) +
                            fmt::format(R"("workload": {{"kind": {}}}, "strategies": ["{}"])", keys, strategy));
    };
    CHECK_THAT(problems(R"("tree", "problem": "puzzle", "board": "0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15")"),
               says("workload.board: this board is unsolvable"));
    CHECK_THAT(problems(R"("tree", "problem": "puzzle", "board": "0 1 1 3 4 5 6 7 8 9 10 11 12 13 14 15")"),
               says("2 is missing"));
    CHECK_THAT(problems(R"("tree", "problem": "puzzle", "board": "15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0")"),
               says("limit of 100000000 positions"));
    CHECK_THAT(problems(R"("tree", "problem": "fibonacci", "size": 70)"),
               says("workload.size: the tree has more than the limit"));
    CHECK_THAT(problems(R"("tree", "size": 30)"), says("workload.size: 30 is past the limit of 15"));
    CHECK_THAT(problems(R"("tree")", "static"), says("static needs a master"));
    CHECK_THAT(problems(R"("tasks")"), says(R"(needs a workload of the kind "tree")"));
    lab.write_platform(
        R"(<host id="a" speed="1Gf"/><host id="b" speed="1Gf"/><host id="c" speed="1Gf"/><link id="l" bandwidth="1MBps"/>
        <route src="a" dst="b"><link_ctn id="l"/></route><route src="a" dst="c"><link_ctn id="l"/></route>)");
    CHECK_THAT(lab.problems(R"("platform": "p.xml", "workload": "tasks", "strategies": ["work-stealing"])"),
               says(R"(no route between "b" and "c")"));
}

}  // namespace loadstone
