#pragma once

#include "sim/families/tasks/strategies/queue/chunk_rule.hpp"

namespace loadstone {

/// P chunks of this size hand out half of what is left.
inline std::size_t half_share(const Progress& progress) { return divide_up(progress.unassigned, 2 * progress.workers); }

class Factoring final : public BatchRule {
    std::size_t batch_size(const Progress& progress) override { return half_share(progress); }
};

/// The size for a worker of this weight, to the nearest task. The weights of all the workers add up to their number.
inline std::size_t weighted(std::size_t size, double weight) { return round_down(as_real(size) * weight + 0.5); }

}  // namespace loadstone
