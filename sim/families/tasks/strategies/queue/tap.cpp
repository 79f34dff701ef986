#include <cmath>

#include "sim/families/tasks/strategies/kinds.hpp"
#include "sim/families/tasks/strategies/queue/chunk_rule.hpp"
#include "sim/families/tasks/strategies/queue/task_times.hpp"

namespace loadstone {
namespace {

class Taper final : public ChunkRule {
public:
    explicit Taper(double v) : v_(v) {}

    std::size_t next_size(const Progress& progress, WorkerId /*asker*/) override {
        const double t = as_real(progress.unassigned) / as_real(progress.workers);
        return round_up(t + v_ * v_ / 2 - v_ * std::sqrt(2 * t + v_ * v_ / 4));
    }

private:
    double v_;
};

}  // namespace

MasterKind tap_kind() {
    return queue_kind(
        {"tap", "Tapering: ⌈T + v²/2 − v√(2T + v²/4)⌉, with T = R/P and v = ασ/μ.",
         TaskTimes::parameters({{"alpha", shape::amount(), "1.3", "α. The higher, the smaller the chunks."}})},
        0, [](const Value& settings, const SchedulerContext& context) {
            return std::make_unique<Taper>(settings["alpha"].number() * TaskTimes(settings, context).variation());
        });
}

}  // namespace loadstone
