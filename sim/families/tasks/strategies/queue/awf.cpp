#include <algorithm>

#include "sim/families/tasks/strategies/kinds.hpp"
#include "sim/families/tasks/strategies/queue/factoring.hpp"
#include "sim/families/tasks/strategies/queue/measuring.hpp"

namespace loadstone {
namespace {

class AdaptiveWeightedFactoring final : public ChunkRule {
public:
    AdaptiveWeightedFactoring(std::size_t workers, bool in_batches, Seconds Measurement::*time)
        : in_batches_(in_batches), time_(time), workers_(workers), speeds_(workers), batch_speeds_(workers) {}

    void learn(const Measurement& measured) override {
        Sums& sums = workers_[measured.worker];
        const double k = as_real(++sums.chunks);
        sums.time += k * (measured.*time_);
        sums.size += k * as_real(measured.tasks);
        speeds_.set(measured.worker, 1 / std::max(sums.time / sums.size, least_task_time));
    }

    std::size_t next_size(const Progress& progress, WorkerId asker) override {
        const bool begins_batch = progress.chunks % progress.workers == 0;
        if (!in_batches_ || begins_batch) size_ = half_share(progress);
        if (in_batches_ && begins_batch) batch_speeds_ = speeds_;
        if (workers_[asker].chunks == 0) return first_chunk;
        // A worker that was first measured during this batch has no weight in it yet.
        const PerWorker& speeds = batch_speeds_.has(asker) ? batch_speeds_ : speeds_;
        return weighted(size_, speeds.of(asker) / speeds.mean());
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
    PerWorker batch_speeds_;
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
                    "Weighted factoring with measured weights, renewed for each batch. A worker's time for a task "
                    "is Σk·timeₖ / Σk·sizeₖ over its chunks k.",
                    true, &Measurement::computing);
}

MasterKind awf_c_kind() {
    return awf_kind("awf-c", "As awf-b, but with no batches: ⌈R/2P⌉ and the weights are renewed for each chunk.", false,
                    &Measurement::computing);
}

MasterKind awf_d_kind() {
    return awf_kind("awf-d", "As awf-b, but timed from request to result.", true, &Measurement::turnaround);
}

MasterKind awf_e_kind() {
    return awf_kind("awf-e", "As awf-c, but timed from request to result.", false, &Measurement::turnaround);
}

}  // namespace loadstone
