#include <algorithm>
#include <bit>
#include <cmath>

#include "sim/families/trees/workloads/growing.hpp"

// Integrates 4/(1 + x²) from 0 to 1, which is π. Level k halves the trapezoids of the level before, and its round sums
// the integrand at the 2^(k−1) new points. Work is the points evaluated, and 1 for splitting a range of them.

namespace loadstone {
namespace {

double integrand(double x) { return 4 / (1 + x * x); }

/// Some of a level's new points.
struct PointRange {
    std::size_t first;
    std::size_t count;
};

class RombergLevel {
public:
    RombergLevel(std::size_t points, std::size_t cutoff)
        : points_(static_cast<double>(points)), cutoff_(std::max<std::size_t>(cutoff, 1)) {}

    void split(const PointRange& range, std::vector<PointRange>& children) const {
        if (range.count <= cutoff_) return;
        children.push_back({range.first, range.count / 2});
        children.push_back({range.first + range.count / 2, range.count / 2});
    }

    [[nodiscard]] TaskWork run(const PointRange& range, bool is_leaf) const {
        if (!is_leaf) return {1, 0};
        double sum = 0;
        for (std::size_t i = range.first; i < range.first + range.count; ++i)
            sum += integrand((static_cast<double>(i) + 0.5) / points_);
        return {static_cast<double>(range.count), sum};
    }

private:
    double points_;
    std::size_t cutoff_;
};

/// Richardson's extrapolation of the trapezoid rule, a row for each level.
double extrapolate(const std::vector<double>& sums) {
    std::vector<double> row{(integrand(0) + integrand(1)) / 2};
    double width = 1;
    for (const double sum : sums) {
        width /= 2;
        std::vector<double> next{row.front() / 2 + width * sum};
        double power = 1;
        for (const double above : row) {
            power *= 4;
            next.push_back(next.back() + (next.back() - above) / (power - 1));
        }
        row = std::move(next);
    }
    return row.back();
}

}  // namespace

GrownTree grow_romberg(std::size_t size, std::size_t cutoff, const Value& settings) {
    // Its levels have about 2^(size + 1) ÷ cutoff tasks.
    if (std::ldexp(1, static_cast<int>(size)) >
        static_cast<double>(most_tree_tasks * std::bit_floor(std::max<std::size_t>(cutoff, 1))) / 2)
        reject_large_tree(settings);
    GrownTree grown;
    grown.tree->answer = extrapolate;
    for (std::size_t level = 0; level < size; ++level) {
        const std::size_t points = std::size_t{1} << level;
        RombergLevel problem(points, cutoff);
        grow_round(problem, PointRange{0, points}, grown, settings);
    }
    return grown;
}

}  // namespace loadstone
