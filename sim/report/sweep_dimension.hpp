#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/report/phrases.hpp"
#include "sim/scenario/sweep.hpp"

namespace loadstone {

/// One key of the sweep, and how to step along it.
struct SweepDimension {
    const Sweep::Axis* axis;
    std::size_t stride;

    [[nodiscard]] std::size_t length() const { return axis->values.size(); }
    [[nodiscard]] std::size_t position(std::size_t point) const { return point / stride % length(); }
    [[nodiscard]] std::string name() const { return join(axis->paths, ","); }
    [[nodiscard]] std::string values(std::size_t first, std::size_t last) const {
        return value_text(axis->values[first]) + (first == last ? "" : " … " + value_text(axis->values[last]));
    }
};

/// The last key first.
inline std::vector<SweepDimension> dimensions_of(const Sweep& sweep) {
    std::vector<SweepDimension> dimensions;
    std::size_t stride = 1;
    for (std::size_t i = sweep.axes().size(); i > 0; --i) {
        dimensions.push_back({&sweep.axes()[i - 1], stride});
        stride *= dimensions.back().length();
    }
    return dimensions;
}

}  // namespace loadstone
