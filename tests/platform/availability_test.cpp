#include <cmath>

#include "sim/metrics/statistics.hpp"
#include "sim/platform/capacity.hpp"
#include "sim/platform/profile.hpp"
#include "support/testing.hpp"

namespace loadstone {
namespace {

Availability from_profile(std::string_view text, std::uint64_t seed = 1) {
    Availability availability;
    availability.multiply(profile_curve(parse_profile(text, {"x.profile", {}, 1}), 1,
                                        [](double value) { return value; })(StreamKey(seed), 1));
    return availability;
}

}  // namespace

TEST_CASE("steps hold until the next point, and repeat with a period") {
    const Availability once = load_curve(R"({"kind": "steps", "points": [[2, 0.5], [4, 0]]})");
    CHECK(once.integral(0, 100) == about(2 + 2 * 0.5));
    CHECK(AvailabilityCursor(once, 4).stays_zero());

    const Availability repeated = load_curve(R"({"kind": "steps", "points": [[0, 1], [0.1, 0]], "period": 0.3})");
    CHECK(repeated.mean(0, 3000) == about(1.0 / 3));
    CHECK_FALSE(AvailabilityCursor(repeated, 0.2).stays_zero());
    CHECK(load_curve(R"({"kind": "steps", "points": [[1, 0]], "period": 2})").mean(0, 10) == about(0.5));
}

TEST_CASE("a start far into a periodic history keeps the phase") {
    // 1e9 + 3 is 3 s into a period of 10.
    const Availability late =
        load_curve(R"({"kind": "steps", "points": [[0, 1], [5, 0.25]], "period": 10})", 1, 1, 1e9 + 3);
    CHECK(late.integral(0, 7) == about(2 + 5 * 0.25));
}

TEST_CASE("two periodic loads that hide each other are zero for ever") {
    const Availability first = load_curve(R"({"kind": "steps", "points": [[0, 1], [1, 0]], "period": 2})");
    const Availability second = load_curve(R"({"kind": "steps", "points": [[0, 0], [1, 1]], "period": 2})");
    CHECK(AvailabilityCursor(first.times(second), 0).stays_zero());
}

TEST_CASE("PERIODICITY is the whole period and LOOPAFTER the delay after the last point") {
    const Availability profile =
        from_profile(GENERATE("PERIODICITY 10\n2 0.5\n4 0.25\n", "# note\n2 0.5\n4 0.25\nLOOPAFTER 6"));
    CHECK(profile.at(1) == 1);
    CHECK(profile.at(3) == 0.5);
    CHECK(profile.at(11) == 0.25);
    CHECK(profile.at(12) == 0.5);
    CHECK(from_profile("0 0.5\nLOOPAFTER 0").at(7) == 0.5);
}

TEST_CASE("a stochastic profile's dates are gaps, and its draws follow the seed") {
    // On for a mean of 1/0.5 s, then off for 6 s: a quarter of the time.
    const char* const text = "STOCHASTIC LOOP\nEXP 0.5 DET 0\nDET 6 DET 1\n";
    CHECK(from_profile(text).mean(0, 400'000) == about(0.25, 0.02));
    CHECK(AvailabilityCursor(from_profile(text, 1), 0).end() != AvailabilityCursor(from_profile(text, 2), 0).end());
}

TEST_CASE("a faulty profile is refused, with the line") {
    CHECK_THROWS_WITH(from_profile("0 1\n2 0,5"), says("x.profile:2: \"0,5\" has a comma"));
    CHECK_THROWS_WITH(from_profile("5 1\n2 1"), says("x.profile:2: time 2 comes after 5"));
    CHECK_THROWS_WITH(from_profile("0 -1"), says("negative"));
    CHECK_THROWS_WITH(from_profile("PERIODICITY 1\n2 1"), says("ends before the last point"));
}

TEST_CASE("competing jobs are in steady state at any time") {
    // The number of jobs is Poisson with mean ρ = 2, so E[1/(1+n)] = (1 − e^−ρ)/ρ, and E[2/(2+n)] = 2(ρ − 1 + e^−ρ)/ρ².
    const char* const batch = R"({"kind": "jobs", "preset": "batch"})";
    const Seconds time = GENERATE(0.0, -5000.0, 3e9);
    double one_core = 0;
    double two_cores = 0;
    constexpr int hosts = 4000;
    for (std::uint64_t host = 0; host < hosts; ++host) {
        one_core += load_curve(batch, host).at(time) / hosts;
        two_cores += load_curve(batch, host, 2).at(time) / hosts;
    }
    CHECK(one_core == about((1 - std::exp(-2)) / 2, 0.04));
    CHECK(two_cores == about((1 + std::exp(-2)) / 2, 0.04));
    CHECK(load_curve(batch).mean(0, 3e7) == about((1 - std::exp(-2)) / 2, 0.02));
}

TEST_CASE("autocorrelated load has its mean, deviation and correlation") {
    const Availability load =
        load_curve(R"({"kind": "autocorrelated", "mean": 0.5, "deviation": 0.1, "correlation": 0.8, "step": 2})");
    std::vector<double> samples;
    for (int i = -100'000; i < 100'000; ++i) samples.push_back(load.at(2.0 * i + 1));
    const Estimate found = estimate(samples).value();
    CHECK(found.mean == about(0.5, 0.01));
    CHECK(found.deviation.value() == about(0.1, 0.02));
    for (const std::size_t lag : {1U, 3U}) {
        double covariance = 0;
        for (std::size_t i = lag; i < samples.size(); ++i) covariance += (samples[i] - 0.5) * (samples[i - lag] - 0.5);
        CHECK(covariance / static_cast<double>(samples.size()) / 0.01 == about(std::pow(0.8, lag), 0.04));
    }
}

TEST_CASE("generated load is one history, whatever the start and the order of reading") {
    const char* const setting = GENERATE(R"("autocorrelated")", R"({"kind": "jobs", "preset": "batch"})");
    const Availability whole = load_curve(setting);
    for (const Seconds start : {1e6, 12345.0, 0.0}) {
        CHECK(load_curve(setting, 1, 1, start).integral(0, 5000) == about(whole.integral(start, start + 5000)));
    }
}

TEST_CASE("capacities add up until they cover the work") {
    // 2 × 1 + 4 flop/s until t = 1, then 2 flop/s: 6 + 4 flops by t = 3.
    const Capacity steady{1, 2, Availability()};
    const Capacity fading{4, 1, load_curve(R"({"kind": "steps", "points": [[1, 0]]})")};
    CHECK(time_to_deliver({steady, fading}, 10, never, 100) == about(3));
    CHECK(time_to_deliver({fading}, 10, never, 100) == never);
}

}  // namespace loadstone
