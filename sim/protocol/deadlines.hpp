#pragma once

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "sim/base/units.hpp"

namespace loadstone {

/// At most one deadline for each of some workers or tasks, which are numbered from 0.
class Deadlines {
public:
    using Id = std::uint32_t;

    /// In place of any that it had. `never` takes that away.
    void set(Id id, Seconds time) {
        if (id >= times_.size()) times_.resize(id + 1, never);
        in_order_.erase({std::exchange(times_[id], time), id});
        if (time != never) in_order_.emplace(time, id);
    }
    [[nodiscard]] bool has(Id id) const { return id < times_.size() && times_[id] != never; }

    [[nodiscard]] Seconds next() const {
        if (in_order_.empty()) return never;
        return in_order_.begin()->first;
    }
    /// Whose the next is. There must be one.
    [[nodiscard]] Id first() const { return in_order_.begin()->second; }

private:
    std::vector<Seconds> times_;
    std::set<std::pair<Seconds, Id>> in_order_;
};

}  // namespace loadstone
