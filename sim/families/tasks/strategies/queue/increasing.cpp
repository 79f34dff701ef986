#include <algorithm>

#include "sim/families/tasks/strategies/kinds.hpp"
#include "sim/families/tasks/strategies/queue/chunk_rule.hpp"

namespace loadstone {
namespace {

class FixedIncrease final : public BatchRule {
public:
    explicit FixedIncrease(std::size_t stages) : stages_(stages) {}

private:
    std::size_t batch_size(const Progress& progress) override {
        const std::size_t x = stages_ + 2;
        // 1 − B/X is 2/X, so the increment is a quotient of whole numbers.
        const std::size_t increment = 4 * progress.tasks / (x * progress.workers * stages_ * (stages_ - 1));
        return progress.tasks / (x * progress.workers) + progress.batch() * increment;
    }

    std::size_t stages_;
};

class VariableIncrease final : public BatchRule {
public:
    explicit VariableIncrease(std::size_t x) : x_(x) {}

private:
    std::size_t batch_size(const Progress& progress) override {
        // ⌊2K(1 − 2^−(j+1))⌋ is 2K − ⌈K/2^j⌉, which stays exact however late the batch.
        const std::size_t k = progress.tasks / (x_ * progress.workers);
        return 2 * k - divide_up(k, std::size_t{1} << std::min<std::size_t>(progress.batch(), 40));
    }

    std::size_t x_;
};

}  // namespace

MasterKind fiss_kind() {
    return queue_kind({"fiss",
                       "From ⌊N/XP⌋ up by ⌊2N(1 − B/X) / (PB(B−1))⌋ each batch, with X = B + 2.",
                       {{"stages", shape::whole(2, 1000), "3", "B, the batches planned."}}},
                      0, [](const Value& settings, const SchedulerContext&) {
                          return std::make_unique<FixedIncrease>(settings["stages"].count());
                      });
}

MasterKind viss_kind() {
    return queue_kind({"viss",
                       "Batch j, from 0, gets ⌊2K(1 − 2^−(j+1))⌋, with K = ⌊N/XP⌋.",
                       {{"divisor", shape::whole(1, 1e6), "4", "X."}}},
                      0, [](const Value& settings, const SchedulerContext&) {
                          return std::make_unique<VariableIncrease>(settings["divisor"].count());
                      });
}

}  // namespace loadstone
