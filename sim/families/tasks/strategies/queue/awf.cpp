#include <algorithm>

#include "sim/families/tasks/strategies/kinds.hpp"
#include "sim/families/tasks/strategies/queue/factoring.hpp"
#include "sim/families/tasks/strategies/queue/measuring.hpp"

namespace loadstone {
namespace {

class AdaptiveWeightedFactoring final : public ChunkRule {
public:
    AdaptiveWeightedFactoring(std::size_t workers, bool in_batches, Seconds Measurement::*time)
        : in_batches_(in_batches), time_(time), workers_(workers), speeds_(workers) {}

    void learn(const Measurement& measured) override {
        Sums& sums = workers_[measured.worker];
        const double k = as_real(++sums.chunks);
        sums.time += k * (measured.*time_);
        sums.size += k * as_real(measured.tasks);
        speeds_.set(measured.worker, 1 / std::max(sums.time / sums.size, least_task_time));
    }

    std::size_t next_size(const Progress& progress, WorkerId asker) override {
        // A batch fixes only the size. Its weights would else rest on its first result, which may be one lucky task.
        if (!in_batches_ || progress.chunks % progress.workers == 0) size_ = half_share(progress);
        if (workers_[asker].chunks == 0) return first_chunk;
        return weighted(size_, speeds_.of(asker) / speeds_.mean());
    }

private:
    /// Over a worker's chunks k = 1, 2, …, each times k, so that later ones count more.
    struct Sums {
        std::size_t chunks = 0;
        Seconds time = 0;
        double size = 0;
    };

    bool in_batches_;
    Seconds Measurement::*time_;
    std::vector<Sums> workers_;
    PerWorker speeds_;

    std::size_t size_ = 0;
};

MasterKind awf_kind(std::string name, std::string help, bool in_batches, Seconds Measurement::*time) {
    return queue_kind({std::move(name), std::move(help), {}}, 0, [=](const Value&, const SchedulerContext& context) {
        return std::make_unique<AdaptiveWeightedFactoring>(context.workers.size(), in_batches, time);
    });
}

}  // namespace

MasterKind awf_b_kind() {
    return awf_kind("awf-b",
                    "Weighted factoring with measured weights, renewed for each request. A worker's time for a task "
                    "is Σk·timeₖ / Σk·sizeₖ over its chunks k.",
                    true, &Measurement::computing);
}

MasterKind awf_c_kind() {
    return awf_kind("awf-c", "As awf-b, but with no batches: ⌈R/2P⌉ is renewed for each chunk too.", false,
                    &Measurement::computing);
}

MasterKind awf_d_kind() {
    return awf_kind("awf-d", "As awf-b, but timed from request to result.", true, &Measurement::turnaround);
}

MasterKind awf_e_kind() {
    return awf_kind("awf-e", "As awf-c, but timed from request to result.", false, &Measurement::turnaround);
}

}  // namespace loadstone
