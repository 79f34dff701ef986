#include "sim/platform/failures.hpp"

#include <cmath>

#include "support/testing.hpp"

namespace loadstone {

TEST_CASE("scripted outages may overlap, come in any order, and last for ever") {
    const Availability up =
        curve_of(failure_kinds(), R"({"kind": "scripted", "down": [[20, null], [1, 5], [2, 3], [5, 6], [30, 40]]})");
    CHECK(up.integral(0, 100) == about(1 + 14));
    CHECK(AvailabilityCursor(up, 1).end() == 6);
    CHECK_THROWS_WITH(curve_of(failure_kinds(), R"({"kind": "scripted", "down": [[5, 5]]})"),
                      says("not after it goes down"));
}

TEST_CASE("random failures have their mean times and Weibull shape") {
    const char* const setting = R"({"kind": "random", "mtbf": 30, "mttr": 10, "shape": 2})";
    CHECK(curve_of(failure_kinds(), setting).mean(0, 2e6) == about(30.0 / 40, 0.01));
    // With shape 2, the scale is mean ÷ Γ(1.5), so it outlasts its mean with a chance of exp(−π/4).
    double survivors = 0;
    for (std::uint64_t host = 0; host < 20'000; ++host)
        survivors += AvailabilityCursor(curve_of(failure_kinds(), setting, host), 0).end() > 30 ? 1 : 0;
    CHECK(survivors / 20'000 == about(std::exp(-std::atan(1)), 0.03));
}

TEST_CASE("failures hit the workers unless they name hosts or links, and are shifted by start") {
    const Lab lab;
    lab.write_pair();
    const auto run_with = [&lab](std::string_view target) {
        return lab.run(
            fmt::format(R"("platform": "p.xml", "strategies": ["static"], "workload": {{"kind": "tasks", "count": 1}},
            "start": 10, "failures": [{{"kind": "scripted", "down": [[0, 13]]{}}}])",
                        target));
    };
    CHECK(run_with("").figures[figure::execution_time].value() == about(4));
    CHECK_THAT(run_with(R"(, "hosts": "*")").reason, says("the master's host"));
    CHECK_THAT(run_with(R"(, "links": "wire")").reason, says("link \"wire\" was down"));
    CHECK_THROWS_WITH(run_with(R"(, "hosts": "b")"), says("failures[0].hosts"));
}

}  // namespace loadstone
