#include "sim/families/tasks/strategies/adaptive/futures.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace loadstone {
namespace {

/// Keeps the times of a host that stands still finite.
constexpr double least_availability = 1e-4;

}  // namespace

LoadHistory::LoadHistory(const std::vector<double>& readings, Seconds period, double present)
    : values_(readings), period_(period), present_(std::max(present, least_availability)) {
    values_.insert(values_.end(), readings.rbegin(), readings.rend());
    for (double& value : values_) value = std::max(value, least_availability);
    if (std::ranges::min(values_) == std::ranges::max(values_)) values_.resize(1);
    sums_.resize(values_.size() + 1);
    std::partial_sum(values_.begin(), values_.end(), sums_.begin() + 1);
}

LoadHistory::Replay LoadHistory::replay(RandomStream& random) const {
    constexpr int most_tries = 48;
    constexpr double near_enough = 0.03;
    const auto distance = [this](std::size_t step) { return std::abs(values_[step] / present_ - 1); };
    std::size_t like = random.index(values_.size());
    for (int tries = 0; tries < most_tries && !is_steady() && distance(like) > near_enough; ++tries) {
        const std::size_t step = tries == most_tries - 1 ? values_.size() / 2 : random.index(values_.size());
        if (distance(step) < distance(like)) like = step;
    }
    Replay made;
    made.history_ = this;
    made.first_step_ = static_cast<double>(like) + 0.5;
    made.scale_ = present_ / values_[like];
    return made;
}

Seconds LoadHistory::Replay::end_of(Seconds start, Seconds work) const {
    const auto& [values, sums, period, present] = *history_;
    if (history_->is_steady()) return start + work / present;
    const auto steps = static_cast<double>(values.size());
    const double place = std::fmod(first_step_ + start / period, steps);
    const auto step = static_cast<std::size_t>(place);
    const double into_step = place - static_cast<double>(step);
    const double needed = work / scale_ / period;
    if (needed <= (1 - into_step) * values[step]) return start + work / scale_ / values[step];

    const double target = sums[step] + into_step * values[step] + needed;
    const double rest = std::fmod(target, sums.back());
    const auto last = static_cast<std::size_t>(std::ranges::upper_bound(sums, rest) - sums.begin() - 1);
    const double end = std::round((target - rest) / sums.back()) * steps + static_cast<double>(last) +
                       (rest - sums[last]) / values[last];
    return start + (end - place) * period;
}

/// Only two moments are known, so the shape is gamma or lognormal by chance.
std::vector<Flops> draw_costs(std::size_t tasks, Flops mean, Flops deviation, RandomStream& random) {
    constexpr std::size_t most = 20'011;
    if (deviation == 0) return {mean};
    const double square = deviation / mean * (deviation / mean);
    const bool is_gamma = random.index(2) == 0;
    std::vector<Flops> costs(std::min(tasks, most));
    for (Flops& cost : costs)
        cost = is_gamma ? random.gamma(1 / square, square) : std::exp(random.normal(0, std::sqrt(std::log1p(square))));
    // The mean is that of these very tasks.
    const Flops sum = std::accumulate(costs.begin(), costs.end(), 0.0);
    for (Flops& cost : costs) cost = sum > 0 ? cost / sum * mean * static_cast<double>(costs.size()) : mean;
    return costs;
}

std::vector<Flops> in_waves(std::vector<Flops> costs, RandomStream& random) {
    const double turns = random.uniform(0.5, 3);
    const double phase = random.uniform();
    std::vector<std::pair<double, std::size_t>> heights;
    for (std::size_t task = 0; task < costs.size(); ++task) {
        const double place = turns * static_cast<double>(task) / static_cast<double>(costs.size()) + phase;
        heights.emplace_back(std::abs(place - std::round(place)) + random.uniform(0, 0.15), task);
    }
    std::ranges::sort(heights);
    std::ranges::sort(costs);
    std::vector<Flops> ordered(costs.size());
    for (std::size_t rank = 0; rank < costs.size(); ++rank) ordered[heights[rank].second] = costs[rank];
    return ordered;
}

}  // namespace loadstone
