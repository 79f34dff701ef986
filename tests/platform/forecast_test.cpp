#include "sim/platform/forecast.hpp"

#include "sim/platform/sensors.hpp"
#include "support/testing.hpp"

namespace loadstone {

TEST_CASE("NWS follows a trend with the last value") {
    // On a ramp, every forecaster that looks further back lags by more than one step.
    std::vector<double> ramp(60);
    for (std::size_t i = 0; i < ramp.size(); ++i) ramp[i] = 0.01 * static_cast<double>(i);
    CHECK(forecast_nws(ramp) == ramp.back());
}

TEST_CASE("NWS averages readings that alternate") {
    std::vector<double> readings(200);
    for (std::size_t i = 0; i < readings.size(); ++i) readings[i] = i % 2 == 0 ? 0.2 : 0.8;
    CHECK(forecast_last(readings) == 0.8);
    CHECK(forecast_mean(readings) == about(0.5));
    CHECK(forecast_nws(readings) == about(0.5, 0.03));
}

TEST_CASE("NWS sees through spikes with a median") {
    // Every forecaster misses a lone spike. Only medians and trimmed means are right again at the next reading.
    std::vector<double> readings(60, 0.6);
    readings[5] = readings.back() = 0;
    CHECK(forecast_nws(readings) == about(0.6));
}

TEST_CASE("sensors read up to the start, and before time 0 only where load has a past") {
    Conditions conditions;
    conditions.hosts[0].cpu =
        load_curve(R"({"kind": "steps", "points": [[0, 0.1], [10, 0.2], [25, 0.3], [25.5, 0.9]]})", 1, 1, 25);
    conditions.hosts[1].cpu = load_curve(R"("autocorrelated")");
    const Sensors sensors(
        conditions, [] { return 0.0; }, 20);
    CHECK(sensors.readings(0, 10, 100) == std::vector<double>{0.1, 0.2, 0.3});
    CHECK(sensors.readings(0, 10, 2) == std::vector<double>{0.2, 0.3});
    CHECK(sensors.readings(1, 10, 100).size() == 100);
    CHECK(sensors.during_earlier_trials(0).value() == about((5 * 0.1 + 15 * 0.2) / 20));
}

}  // namespace loadstone
