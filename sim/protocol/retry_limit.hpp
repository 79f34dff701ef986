#pragma once

#include <cstddef>
#include <utility>

#include "sim/engine/simulation.hpp"

namespace loadstone {

/// Hosts and links can go up and down so that every try is lost. After many retries in a row, we take it that they do.
/// `progress` is any count that changes when a result is used.
class RetryLimit {
public:
    /// For each worker.
    static constexpr std::size_t many = 10'000;

    /// True at every `most`-th in a row, unless something under way has outlasted the last hundred, and so may well
    /// finish.
    [[nodiscard]] bool note(std::size_t progress, std::size_t most, const Simulation& simulation) {
        constexpr std::size_t last_chances = 100;
        if (std::exchange(progress_, progress) != progress) count_ = 0;
        if (++count_ % most == most - last_chances) last_chance_ = simulation.now();
        return count_ % most == 0 && simulation.oldest_start() > last_chance_;
    }
    [[nodiscard]] std::size_t in_a_row(std::size_t progress) const { return progress == progress_ ? count_ : 0; }

private:
    std::size_t count_ = 0;
    std::size_t progress_ = 0;  ///< At the latest of them
    Seconds last_chance_ = 0;
};

}  // namespace loadstone
