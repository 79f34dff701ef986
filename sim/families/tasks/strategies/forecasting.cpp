#include "sim/families/tasks/strategies/forecasting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/platform/forecast.hpp"

namespace loadstone {

std::vector<Parameter> Forecasting::parameters() {
    using namespace shape;
    return {
        {"forecast", choice({"nws", "last", "mean", "none", "oracle"}), R"("nws")",
         "How availability is predicted: as the Network Weather Service does, by the last or the mean reading, not at "
         "all (every host is taken to be idle), or from the true future."},
        {"sensor_period", positive(Unit::seconds), std::to_string(Sensors::usual_period),
         "The time between two readings of a host. The last is at the start."},
        {"sensor_history", whole(1, 1e6), std::to_string(Sensors::usual_history), "How many readings a sensor keeps."},
        {"history_weight", fraction(), "0",
         "With trial_spacing, the weight of the availability that the earlier trials (up to 100) really had."}};
}

Forecasting::Forecasting(const Value& settings)
    : method_(settings["forecast"].text()),
      sensor_period_(settings["sensor_period"].number()),
      sensor_history_(settings["sensor_history"].count()),
      history_weight_(settings["history_weight"].number()) {}

double Forecasting::from_sensors(const Sensors& sensors, HostId host) const {
    double forecast = 1;
    if (method_ != "none") {
        const std::vector<double> readings = sensors.readings(host, sensor_period_, sensor_history_);
        if (method_ == "nws") forecast = forecast_nws(readings);
        if (method_ == "last") forecast = forecast_last(readings);
        if (method_ == "mean") forecast = forecast_mean(readings);
    }
    if (history_weight_ == 0) return forecast;
    return std::lerp(forecast, sensors.during_earlier_trials(host).value_or(forecast), history_weight_);
}

std::vector<double> Forecasting::availabilities(const SchedulerContext& context) const {
    if (needs_oracle()) return context.oracle();
    decltype(context.forecasts_made)::element_type own;
    auto& made = context.forecasts_made ? *context.forecasts_made : own;
    const std::string method = fmt::format("{} {} {} {}", method_, sensor_period_, sensor_history_, history_weight_);
    std::vector<double> forecasts;
    for (const WorkerFacts& worker : context.workers) {
        const auto [entry, is_new] = made.try_emplace({method, worker.host});
        if (is_new) entry->second = from_sensors(context.sensors, worker.host);
        forecasts.push_back(entry->second);
    }
    return forecasts;
}

std::vector<double> expected_speeds(const SchedulerContext& context, const std::vector<double>& availabilities) {
    const bool all_paused = std::ranges::max(availabilities) == 0;
    std::vector<double> speeds;
    speeds.reserve(availabilities.size());
    for (std::size_t i = 0; i < availabilities.size(); ++i)
        speeds.push_back(context.workers[i].benchmark * (all_paused ? 1 : availabilities[i]));
    return speeds;
}

}  // namespace loadstone
