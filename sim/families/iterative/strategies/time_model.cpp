#include "sim/families/iterative/strategies/time_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/base/division.hpp"

namespace loadstone {
namespace {

/// The most that it does in that time, which is known to be from `fewest` to `most`.
std::size_t items_within(const TimeModel& model, Seconds time, std::size_t fewest, std::size_t most) {
    while (fewest < most) {
        const std::size_t middle = most - (most - fewest) / 2;
        if (model.time_for(middle) <= time) {
            fewest = middle;
        } else {
            most = middle - 1;
        }
    }
    return fewest;
}

std::size_t total_of(const std::vector<std::size_t>& shares) {
    return std::accumulate(shares.begin(), shares.end(), std::size_t{0});
}

}  // namespace

TimeModel TimeModel::fitted_to(const std::vector<Timing>& timings, std::size_t degree) {
    PolynomialFit fit(degree);
    for (const Timing& timing : timings) fit.add(timing);
    return fit.solve();
}

Seconds TimeModel::time_for(std::size_t items) const {
    Seconds sum = 0;
    for (std::size_t power = coefficients_.size(); power-- > 0;)
        sum = sum * static_cast<double>(items) + coefficients_[power];
    return sum;
}

double TimeModel::surprise(Timing measured) const {
    const Seconds predicted = time_for(measured.items);
    return predicted > 0 && measured.time > 0 ? measured.time / predicted : 1;
}

TimeModel TimeModel::times(double factor) const {
    TimeModel scaled = *this;
    for (double& coefficient : scaled.coefficients_) coefficient *= factor;
    return scaled;
}

void PolynomialFit::add(Timing timing, double weight) {
    if (timing.time <= 0) return;
    Row terms(sums_.size() + 1, 1);
    for (std::size_t power = 0; power < sums_.size(); ++power)
        terms[power] = power == 0 ? 1 / static_cast<long double>(timing.time) : terms[power - 1] * timing.items;
    for (std::size_t row = 0; row < sums_.size(); ++row) {
        for (std::size_t column = 0; column < terms.size(); ++column)
            sums_[row][column] += weight * terms[row] * terms[column];
    }
}

void PolynomialFit::fade(double factor) {
    for (Row& row : sums_) {
        for (long double& sum : row) sum *= factor;
    }
}

/// Gauss–Jordan elimination, which needs no pivoting on normal equations.
PolynomialFit::Row PolynomialFit::solve_for(unsigned powers) const {
    const auto is_used = [powers](std::size_t power) { return (powers >> power & 1U) != 0; };
    std::vector<Row> rows = sums_;
    for (std::size_t pivot = 0; pivot < rows.size(); ++pivot) {
        if (!is_used(pivot)) continue;
        if (rows[pivot][pivot] <= 1e-15L * sums_[pivot][pivot]) return {};
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const long double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            for (std::size_t column = 0; column < rows[row].size(); ++column)
                rows[row][column] -= factor * rows[pivot][column];
        }
    }
    Row solution(rows.size());
    for (std::size_t power = 0; power < rows.size(); ++power) {
        if (is_used(power)) solution[power] = rows[power].back() / rows[power][power];
        if (solution[power] < 0) return {};
    }
    return solution;
}

/// The best fit is the plain one for some set of the powers, and they are few enough to try every set. A time that does
/// not grow with the share would attract all the items, so it is never a constant alone.
TimeModel PolynomialFit::solve() const {
    Row best;
    long double best_gain = 0;
    for (unsigned powers = 2; powers < 1U << sums_.size(); ++powers) {
        const Row solution = solve_for(powers);
        long double gain = 0;
        for (std::size_t power = 0; power < solution.size(); ++power) gain += solution[power] * sums_[power].back();
        // Of fits that only rounding tells apart, the one with the lowest powers.
        if (gain <= best_gain * (1 + 1e-16L)) continue;
        best_gain = gain;
        best = solution;
    }
    return TimeModel({best.begin(), best.end()});
}

std::vector<std::size_t> split_to_finish_together(std::size_t items, const std::vector<const TimeModel*>& models) {
    // By `early` the clients do fewer than the items, and by `late` enough.
    Seconds early = 0;
    Seconds late = 0;
    for (const TimeModel* model : models) late = std::max(late, model->time_for(items));
    std::vector<std::size_t> by_early(models.size(), 0);
    std::vector<std::size_t> by_late(models.size(), items);
    for (int step = 0; step < 200 && late - early > late * rounding_tolerance && total_of(by_late) > items; ++step) {
        const Seconds middle = (early + late) / 2;
        std::vector<std::size_t> shares(models.size());
        for (std::size_t i = 0; i < models.size(); ++i)
            shares[i] = items_within(*models[i], middle, by_early[i], by_late[i]);
        const bool is_enough = total_of(shares) >= items;
        (is_enough ? late : early) = middle;
        (is_enough ? by_late : by_early) = std::move(shares);
    }
    // What is left takes them equally long.
    std::vector<double> room(models.size());
    for (std::size_t i = 0; i < models.size(); ++i) room[i] = static_cast<double>(by_late[i] - by_early[i]);
    std::ranges::transform(by_early, apportion(items - total_of(by_early), room), by_early.begin(), std::plus());
    return by_early;
}

}  // namespace loadstone
