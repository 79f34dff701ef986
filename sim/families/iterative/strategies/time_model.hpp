#pragma once

#include <cstddef>
#include <vector>

#include "sim/families/iterative/strategies/splitter.hpp"

namespace loadstone {

/// A client's time for a share, as a polynomial in its items. No coefficient is negative, so it never falls.
class TimeModel {
public:
    TimeModel() = default;
    explicit TimeModel(std::vector<double> coefficients) : coefficients_(std::move(coefficients)) {}
    static TimeModel fitted_to(const std::vector<Timing>& timings, std::size_t degree);

    [[nodiscard]] Seconds time_for(std::size_t items) const;
    /// The time measured ÷ that predicted; 1 if either is 0.
    [[nodiscard]] double surprise(Timing measured) const;
    [[nodiscard]] TimeModel times(double factor) const;

private:
    std::vector<double> coefficients_;
};

/// Least squares of relative errors, with no coefficient below 0.
class PolynomialFit {
public:
    explicit PolynomialFit(std::size_t degree = 0) : sums_(degree + 1, Row(degree + 2)) {}

    void add(Timing timing, double weight = 1);
    /// Multiplies the weight of all that was added.
    void fade(double factor);
    [[nodiscard]] TimeModel solve() const;

private:
    using Row = std::vector<long double>;

    /// With only the powers whose bits are set; empty if the timings do not fix them, or one comes out negative.
    [[nodiscard]] Row solve_for(unsigned powers) const;

    std::vector<Row> sums_;  ///< The normal equations, each with its right side last
};

/// The shares that end soonest by the models: a binary search for the time at which they all do.
std::vector<std::size_t> split_to_finish_together(std::size_t items, const std::vector<const TimeModel*>& models);

}  // namespace loadstone
