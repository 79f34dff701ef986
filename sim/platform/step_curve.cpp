#include "sim/platform/step_curve.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace loadstone {
namespace {

class DrawnCurve final : public Curve {
public:
    DrawnCurve(DrawCycle draw, double before_first, StreamKey key)
        : draw_(std::move(draw)), before_first_(before_first), random_(key) {}

    [[nodiscard]] Segment at(Seconds time) const override {
        time = std::max(time, 0.0);
        draw_until(time);
        return find_step(steps_, time, before_first_, never);
    }

    void draw_until(Seconds time) const override {
        while (lacks(time)) next_cycle_ = draw_(next_cycle_, random_, steps_);
    }

    [[nodiscard]] double steps_to_draw(Seconds time) const override {
        constexpr std::size_t sample = 100'000;
        const std::size_t enough = steps_.size() + sample;
        while (lacks(time) && steps_.size() < enough) next_cycle_ = draw_(next_cycle_, random_, steps_);
        return lacks(time) ? static_cast<double>(steps_.size()) * (time / steps_.back().time - 1) : 0;
    }

private:
    [[nodiscard]] bool lacks(Seconds time) const {
        return next_cycle_ != never && (steps_.empty() || steps_.back().time <= time);
    }

    DrawCycle draw_;
    double before_first_;
    mutable RandomStream random_;
    mutable std::vector<Step> steps_;
    mutable Seconds next_cycle_ = 0;
};

}  // namespace

Segment find_step(std::span<const Step> steps, Seconds time, double before_first, Seconds end) {
    const auto next = std::ranges::upper_bound(steps, time, {}, &Step::time);
    return {next == steps.begin() ? before_first : (next - 1)->value, next == steps.end() ? end : next->time};
}

StepCurve::StepCurve(const std::vector<Step>& steps, double before_first, Seconds period)
    : stored_(std::as_bytes(std::span(steps))),
      steps_(stored_.as<Step>()),
      before_first_(before_first),
      period_(period) {
    const auto equals_last = [this](const Step& step) { return step.value == steps_.back().value; };
    if (std::ranges::all_of(steps_, equals_last)) period_ = 0;
}

Segment StepCurve::at(Seconds time) const {
    time = std::max(time, 0.0);
    if (period_ == 0) return find_step(steps_, time, before_first_, never);

    double cycle = std::floor(time / period_);
    if (cycle * period_ > time) --cycle;
    if ((cycle + 1) * period_ <= time) ++cycle;
    // Comparing whole times, rather than `time` less the cycles, gives the same rounding as the end that we return.
    const auto whole_time = [&](const Step& step) { return cycle * period_ + step.time; };
    const auto next = std::ranges::upper_bound(steps_, time, {}, whole_time);
    const double at_cycle_start = cycle == 0 ? before_first_ : steps_.back().value;
    const Seconds cycle_end = (cycle + 1) * period_;
    return {next == steps_.begin() ? at_cycle_start : (next - 1)->value,
            next == steps_.end() ? cycle_end : std::min(whole_time(*next), cycle_end)};
}

double StepCurve::most_steps_in(Seconds length) const {
    return static_cast<double>(steps_.size() + 1) * (period_ > 0 ? length / period_ + 1 : 1);
}

CurveSource drawn_in_cycles(DrawCycle draw, double before_first) {
    return [draw = std::move(draw), before_first](StreamKey key, int) {
        return std::make_shared<DrawnCurve>(draw, before_first, key);
    };
}

CurveSource same_for_all(StepCurve curve) {
    return [shared = std::make_shared<const StepCurve>(std::move(curve))](StreamKey, int) { return shared; };
}

}  // namespace loadstone
