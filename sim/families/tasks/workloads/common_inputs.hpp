#pragma once

#include <cstddef>
#include <vector>

#include "sim/base/ids.hpp"
#include "sim/base/units.hpp"

namespace loadstone {

/// Parts of the input that tasks have in common, and that a worker can keep from one task to the next. Each belongs to
/// a run of consecutive tasks, and is counted in each one's `input_bytes`.
struct CommonInputs {
    std::size_t tasks_each = 1;
    std::vector<Bytes> bytes{};

    [[nodiscard]] std::size_t of(TaskId task) const { return task / tasks_each; }
};

}  // namespace loadstone
