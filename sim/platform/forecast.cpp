#include "sim/platform/forecast.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

namespace loadstone {
namespace {

using Readings = std::span<const double>;
/// Is shown one more reading on each call, and answers with its forecast of the next.
using Forecaster = std::function<double(Readings so_far)>;

/// The latest readings in order of size, kept up as readings are added.
class SortedWindow {
public:
    void cover(Readings so_far, std::size_t width) {
        const std::size_t begin = so_far.size() - std::min(width, so_far.size());
        for (; end_ < so_far.size(); ++end_) insert(so_far[end_]);
        for (; begin_ < begin; ++begin_) sorted_.erase(std::ranges::lower_bound(sorted_, so_far[begin_]));
        for (; begin_ > begin; --begin_) insert(so_far[begin_ - 1]);
    }

    [[nodiscard]] double median() const {
        return (sorted_[(sorted_.size() - 1) / 2] + sorted_[sorted_.size() / 2]) / 2;
    }

    /// The mean without the given share of the readings at each end.
    [[nodiscard]] double trimmed_mean(double share) const {
        const auto dropped = static_cast<std::size_t>(share * static_cast<double>(sorted_.size()));
        return forecast_mean(Readings(sorted_).subspan(dropped, sorted_.size() - 2 * dropped));
    }

private:
    void insert(double reading) { sorted_.insert(std::ranges::upper_bound(sorted_, reading), reading); }

    std::vector<double> sorted_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
};

Forecaster running_mean() {
    return [sum = 0.0](Readings so_far) mutable {
        sum += so_far.back();
        return sum / static_cast<double>(so_far.size());
    };
}

Forecaster smoothing(double gain) {
    return [gain, level = 0.0](Readings so_far) mutable {
        level = so_far.size() == 1 ? so_far.back() : level + gain * (so_far.back() - level);
        return level;
    };
}

Forecaster window_mean(std::size_t width) {
    return [width](Readings so_far) { return forecast_mean(so_far.last(std::min(width, so_far.size()))); };
}

Forecaster window_median(std::size_t width) {
    return [width, window = SortedWindow()](Readings so_far) mutable {
        window.cover(so_far, width);
        return window.median();
    };
}

Forecaster window_trimmed_mean(std::size_t width) {
    return [width, window = SortedWindow()](Readings so_far) mutable {
        window.cover(so_far, width);
        return window.trimmed_mean(0.3);
    };
}

/// The window grows or shrinks by one reading if that would have forecast the latest one better.
Forecaster adaptive_median(std::size_t narrowest, std::size_t widest) {
    return [=, width = narrowest, window = SortedWindow()](Readings so_far) mutable {
        if (so_far.size() > 1) {
            const auto error_at = [&](std::size_t tried) {
                window.cover(so_far.first(so_far.size() - 1), tried);
                return std::abs(window.median() - so_far.back());
            };
            double least = error_at(width);
            for (const std::size_t other : {std::max(width - 1, narrowest), std::min(width + 1, widest)}) {
                if (const double error = error_at(other); error < least) {
                    least = error;
                    width = other;
                }
            }
        }
        window.cover(so_far, width);
        return window.median();
    };
}

std::vector<Forecaster> nws_forecasters() {
    std::vector<Forecaster> all{forecast_last, running_mean()};
    for (const double gain : {0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75}) all.push_back(smoothing(gain));
    all.insert(all.end(),
               {window_mean(5), window_mean(31), window_median(5), window_median(31), window_trimmed_mean(31),
                window_trimmed_mean(51), adaptive_median(5, 21), adaptive_median(21, 51)});
    return all;
}

}  // namespace

double forecast_last(Readings readings) { return readings.back(); }

double forecast_mean(Readings readings) {
    return std::accumulate(readings.begin(), readings.end(), 0.0) / static_cast<double>(readings.size());
}

double forecast_nws(Readings readings) {
    if (std::ranges::adjacent_find(readings, std::not_equal_to()) == readings.end()) return readings.back();
    double least_error = HUGE_VAL;
    double best_forecast = 0;
    for (Forecaster& forecaster : nws_forecasters()) {
        double error = 0;
        double forecast = forecaster(readings.first(1));
        for (std::size_t seen = 1; seen < readings.size() && error < least_error; ++seen) {
            error += (forecast - readings[seen]) * (forecast - readings[seen]);
            forecast = forecaster(readings.first(seen + 1));
        }
        if (error < least_error) {
            least_error = error;
            best_forecast = forecast;
        }
    }
    return best_forecast;
}

}  // namespace loadstone
