#include "sim/platform/sensors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "sim/platform/conditions.hpp"

namespace loadstone {

namespace {

const Availability& cpu_of(const Conditions& conditions, HostId host) {
    const auto found = conditions.hosts.find(host);
    if (found == conditions.hosts.end())
        throw std::out_of_range(
            fmt::format("the strategy asked for the sensor of host {}, which takes no part in the run", host));
    return found->second.cpu;
}

}  // namespace

Sensors::Sensors(const Conditions& conditions, std::function<Seconds()> clock, Seconds earlier_trials)
    : conditions_(conditions), clock_(std::move(clock)), earlier_trials_(earlier_trials) {}

std::vector<double> Sensors::readings(HostId host, Seconds period, std::size_t most) const {
    const Availability& cpu = cpu_of(conditions_, host);
    if (!cpu.has_curves()) return {1};
    const double latest = std::floor(clock_() / period);
    const double known = latest - std::ceil(cpu.known_since() / period * (1 + rounding_tolerance)) + 1;
    std::vector<double> readings(static_cast<std::size_t>(std::min(known, static_cast<double>(most))));
    for (std::size_t i = 0; i < readings.size(); ++i) {
        readings[i] = cpu.at((latest - static_cast<double>(readings.size() - 1 - i)) * period);
    }
    return readings;
}

std::optional<double> Sensors::during_earlier_trials(HostId host) const {
    if (earlier_trials_ == 0) return std::nullopt;
    return cpu_of(conditions_, host).mean(-earlier_trials_, 0);
}

}  // namespace loadstone
