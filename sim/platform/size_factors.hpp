#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "sim/base/units.hpp"

namespace loadstone {

/// A network model's factor for latency or bandwidth, which may depend on a message's size.
class SizeFactors {
public:
    /// A number, or a list such as `65472:0.94;0:0.81`: the factor for messages above each size. Nothing for other
    /// text.
    static std::optional<SizeFactors> parse(std::string_view text);

    [[nodiscard]] double at(Bytes size) const;
    [[nodiscard]] double least() const;
    [[nodiscard]] bool is_list() const { return !above_.empty(); }

private:
    double otherwise_ = 1;
    std::map<Bytes, double> above_;
};

}  // namespace loadstone
