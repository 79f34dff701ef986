#include <unistd.h>

#include <csignal>

#include "sim/families/tasks/strategies/planned/plan.hpp"
#include "sim/family/add_strategy.hpp"
#include "support/testing.hpp"

namespace loadstone {
namespace {

void add_faulty_strategy(const std::string& name, void (*fault)()) {
    if (strategy_kinds().find(name) != nullptr) return;
    add_strategy(MasterKind{{name, "", {}}, [fault](const Value&) {
                                return from_plan([fault](const SchedulerContext&) {
                                    fault();
                                    return Plan{};
                                });
                            }});
}

}  // namespace

TEST_CASE("a run that crashes is an error record, and the others go on") {
    add_faulty_strategy("segfaults", [] { std::raise(SIGSEGV); });
    add_faulty_strategy("throws", [] { throw std::runtime_error("no plan today"); });
    add_faulty_strategy("ends-its-warm-process", [] {
        ::kill(::getppid(), SIGKILL);
        ::pause();
    });
    const std::vector<Record> records = Lab().run_all(R"("platform": "switch", "workload": "tasks", "trials": 2,
        "strategies": ["segfaults", "static", "throws", "ends-its-warm-process", "cyclic"])",
                                                      GENERATE(1U, 3U));
    const std::vector<std::string> reasons{"signal 11", "", "no plan today", "signal 9", ""};
    REQUIRE(records.size() == 10);
    for (std::size_t run = 0; run < records.size(); ++run) {
        CHECK(records[run].id.run == run);
        CHECK(records[run].result.status == (reasons[run / 2].empty() ? Status::ok : Status::error));
        CHECK_THAT(records[run].result.reason, says(reasons[run / 2]));
    }
}

TEST_CASE("a sweep over more platforms than the pool holds runs each on its own") {
    const std::vector<Record> records =
        Lab().run_all(R"("platform": {"kind": "bus", "workers": 1, "latency": 0}, "strategies": ["static"],
        "workload": {"kind": "tasks", "costs": [1]}, "sweep": {"platform.speed": {"from": 1, "to": 70, "step": 1}})",
                      2);
    REQUIRE(records.size() == 70);
    for (const Record& record : records)
        CHECK(record.result.figures[figure::execution_time].value() ==
              about(1 / static_cast<double>(record.id.run + 1)));
}

}  // namespace loadstone
