#include "sim/platform/generated_load.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "sim/platform/step_curve.hpp"

namespace loadstone {
namespace {

/// A curve that is generated a block of time at once, each block from its own random streams.
class BlockwiseCurve : public Curve {
public:
    explicit BlockwiseCurve(Seconds block_length) : length_(block_length) {}

    [[nodiscard]] Segment at(Seconds time) const final {
        auto block = static_cast<std::int64_t>(std::clamp(std::floor(time / length_), -last_block, last_block));
        if (begin_of(block) > time) --block;
        if (begin_of(block + 1) <= time) ++block;
        if (block != cached_block_) {
            cached_steps_ = steps_of(block);
            cached_block_ = block;
        }
        return find_step(cached_steps_, time, cached_steps_.front().value, begin_of(block + 1));
    }

    [[nodiscard]] bool has_past() const final { return true; }

protected:
    [[nodiscard]] Seconds block_length() const { return length_; }
    [[nodiscard]] Seconds begin_of(std::int64_t block) const { return static_cast<double>(block) * length_; }
    /// In order, the first at the block's beginning.
    [[nodiscard]] virtual std::vector<Step> steps_of(std::int64_t block) const = 0;

private:
    static constexpr double last_block = 1e16;

    Seconds length_;
    mutable std::optional<std::int64_t> cached_block_;
    mutable std::vector<Step> cached_steps_;
};

class JobsCurve final : public BlockwiseCurve {
public:
    JobsCurve(double arrival_rate, Seconds mean_duration, StreamKey key, int cores)
        : BlockwiseCurve(std::max(longest_job * mean_duration, 1 / arrival_rate)),
          mean_gap_(1 / arrival_rate),
          mean_duration_(mean_duration),
          key_(key),
          cores_(cores) {}

private:
    /// In mean durations. One job in 10¹³ is longer, so only the block before can leave jobs behind.
    static constexpr double longest_job = 30;

    [[nodiscard]] std::vector<Step> steps_of(std::int64_t block) const override {
        const Seconds begin = begin_of(block);
        const Seconds end = begin_of(block + 1);
        int running = 0;
        std::vector<Step> changes;
        for (const std::int64_t source : {block - 1, block}) {
            RandomStream random(key_.with_number(source));
            Seconds offset = random.exponential(mean_gap_);
            while (offset < block_length()) {
                const Seconds arrival = begin_of(source) + offset;
                const Seconds departure = arrival + random.exponential(mean_duration_);
                if (arrival <= begin && departure > begin) ++running;
                if (arrival > begin && arrival < end) changes.push_back({arrival, +1});
                if (departure > begin && departure < end) changes.push_back({departure, -1});
                offset += random.exponential(mean_gap_);
            }
        }
        std::ranges::stable_sort(changes, {}, &Step::time);
        std::vector<Step> steps{{begin, cores_ / (cores_ + running)}};
        for (const Step& change : changes) {
            running += static_cast<int>(change.value);
            steps.push_back({change.time, cores_ / (cores_ + running)});
        }
        return steps;
    }

    Seconds mean_gap_;
    Seconds mean_duration_;
    StreamKey key_;
    double cores_;
};

/// An AR(1) series is Markov, so a sample can be drawn given one on each side. Halving a very long interval reaches
/// any sample in a few dozen draws, with exactly the distribution that stepping through the series has.
class AutocorrelatedCurve final : public BlockwiseCurve {
public:
    AutocorrelatedCurve(Autoregression model, StreamKey key)
        : BlockwiseCurve(model.step * block_samples), model_(model), key_(key) {}

private:
    static constexpr std::int64_t block_samples = 64;
    /// Samples this far apart are independent at any allowed correlation.
    static constexpr std::int64_t independent_gap = std::int64_t{1} << 32U;

    [[nodiscard]] double noise(std::int64_t sample) const {
        return RandomStream(key_.with_number(sample)).normal(0, 1);
    }

    /// A standard normal sample, given those that lie `gap` before and after it.
    [[nodiscard]] double between(double before, double after, std::int64_t sample, std::int64_t gap) const {
        const double r = std::pow(model_.correlation, static_cast<double>(gap));
        return r * (before + after) / (1 + r * r) + std::sqrt((1 - r * r) / (1 + r * r)) * noise(sample);
    }

    [[nodiscard]] std::vector<Step> steps_of(std::int64_t block) const override {
        const std::int64_t first = block * block_samples;
        std::int64_t left = first - (first % independent_gap + independent_gap) % independent_gap;
        std::vector<double> samples(block_samples + 1);
        samples.front() = noise(left);
        samples.back() = noise(left + independent_gap);
        for (std::int64_t gap = independent_gap / 2; gap >= block_samples; gap /= 2) {
            const double middle = between(samples.front(), samples.back(), left + gap, gap);
            const bool in_second_half = first >= left + gap;
            (in_second_half ? samples.front() : samples.back()) = middle;
            if (in_second_half) left += gap;
        }
        for (std::size_t gap = block_samples / 2; gap >= 1; gap /= 2) {
            for (std::size_t i = gap; i < block_samples; i += 2 * gap) {
                samples[i] = between(samples[i - gap], samples[i + gap], first + static_cast<std::int64_t>(i),
                                     static_cast<std::int64_t>(gap));
            }
        }
        std::vector<Step> steps;
        steps.reserve(block_samples);
        for (std::size_t i = 0; i < block_samples; ++i) {
            const Seconds time = static_cast<double>(first + static_cast<std::int64_t>(i)) * model_.step;
            steps.push_back({time, std::clamp(model_.mean + model_.deviation * samples[i], 0.0, 1.0)});
        }
        return steps;
    }

    Autoregression model_;
    StreamKey key_;
};

}  // namespace

CurveSource competing_jobs(double arrival_rate, Seconds mean_duration) {
    if (arrival_rate == 0) return same_for_all(StepCurve({}, 1));
    return
        [=](StreamKey key, int cores) { return std::make_shared<JobsCurve>(arrival_rate, mean_duration, key, cores); };
}

CurveSource autocorrelated_load(Autoregression model) {
    if (model.deviation == 0) return same_for_all(StepCurve({}, model.mean));
    return [model](StreamKey key, int) { return std::make_shared<AutocorrelatedCurve>(model, key); };
}

}  // namespace loadstone
