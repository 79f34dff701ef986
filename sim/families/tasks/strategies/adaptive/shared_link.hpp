#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "sim/base/units.hpp"

namespace loadstone {

/// A link that its transfers share equally.
class SharedLink {
public:
    explicit SharedLink(double bandwidth) : bandwidth_(bandwidth) {}

    void add(Seconds now, Bytes size, std::size_t transfer) {
        advance_to(now);
        ends_.emplace(served_ + size, transfer);
    }

    [[nodiscard]] Seconds next_end() const {
        if (ends_.empty()) return never;
        return time_ + std::max(0.0, ends_.top().first - served_) * static_cast<double>(ends_.size()) / bandwidth_;
    }

    /// The transfer that ends next.
    std::size_t take() {
        advance_to(next_end());
        const std::size_t transfer = ends_.top().second;
        ends_.pop();
        return transfer;
    }

private:
    using End = std::pair<Bytes, std::size_t>;

    void advance_to(Seconds now) {
        if (!ends_.empty()) served_ += (now - time_) * bandwidth_ / static_cast<double>(ends_.size());
        time_ = now;
    }

    double bandwidth_;
    Seconds time_ = 0;
    Bytes served_ = 0;  ///< To a transfer that had been there all along
    std::priority_queue<End, std::vector<End>, std::greater<>> ends_;
};

}  // namespace loadstone
