#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/families/tasks/strategies/scheduler.hpp"
#include "sim/settings/parameter.hpp"

namespace loadstone {

/// How a strategy estimates the workers' availability.
class Forecasting {
public:
    /// The parameters for a strategy to declare beside its own.
    static std::vector<Parameter> parameters();

    explicit Forecasting(const Value& settings);

    [[nodiscard]] bool needs_oracle() const { return method_ == "oracle"; }
    /// For each worker.
    [[nodiscard]] std::vector<double> availabilities(const SchedulerContext& context) const;

private:
    [[nodiscard]] double from_sensors(const Sensors& sensors, HostId host) const;

    std::string method_;
    Seconds sensor_period_;
    std::size_t sensor_history_;
    double history_weight_;
};

/// Benchmark × availability (Shao, Wolski and Berman, 1998, equation 5). If every host is expected to stand still, the
/// benchmarks are all there is to go by.
std::vector<double> expected_speeds(const SchedulerContext& context, const std::vector<double>& availabilities);

}  // namespace loadstone
