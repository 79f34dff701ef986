#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "report/phrases.hpp"
#include "scenario/sweep.hpp"

namespace loadstone {

/// One key of the sweep, and how to step along it.
struct Direction {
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
inline std::vector<Direction> directions_of(const Sweep& sweep) {
    std::vector<Direction> directions;
    std::size_t stride = 1;
    for (std::size_t i = sweep.axes().size(); i > 0; --i) {
        directions.push_back({&sweep.axes()[i - 1], stride});
        stride *= directions.back().length();
    }
    return directions;
}

}  // namespace loadstone
