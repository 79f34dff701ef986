#include "sim/platform/sensors.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/platform/conditions.hpp"

namespace loadstone {

Sensors::Sensors(const Conditions& conditions, std::function<Seconds()> clock, Seconds earlier_trials)
    : conditions_(conditions), clock_(std::move(clock)), earlier_trials_(earlier_trials) {}

std::vector<double> Sensors::readings(HostId host, Seconds period, std::size_t most) const {
    const Availability& cpu = conditions_.hosts.at(host).cpu;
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
    return conditions_.hosts.at(host).cpu.mean(-earlier_trials_, 0);
}

}  // namespace loadstone
