#include "sim/platform/size_factors.hpp"

#include <algorithm>
#include <iterator>

#include "sim/base/text.hpp"

namespace loadstone {

std::optional<SizeFactors> SizeFactors::parse(std::string_view text) {
    SizeFactors factors;
    if (const std::optional<double> number = parse_number(trim(text))) {
        factors.otherwise_ = *number;
        return factors;
    }
    for (const std::string_view item : split(trim(text), ';')) {
        if (item.empty()) continue;
        const std::vector<std::string_view> parts = split(item, ':');
        const std::optional<double> factor = parts.size() < 2 ? std::nullopt : parse_number(parts[1]);
        const std::optional<Bytes> size = parse_number(parts[0]);
        // SimGrid reads a size as an int, and so 1e6 as 1.
        if (!factor || !size || *size >= 0x1p31 || !std::ranges::all_of(parts[0], is_digit)) return std::nullopt;
        factors.above_[*size] = *factor;
    }
    return factors.is_list() ? std::optional(factors) : std::nullopt;
}

double SizeFactors::at(Bytes size) const {
    const auto next = above_.lower_bound(size);
    return next == above_.begin() ? otherwise_ : std::prev(next)->second;
}

double SizeFactors::least() const {
    double smallest = otherwise_;
    for (const auto& [size, factor] : above_) smallest = std::min(smallest, factor);
    return smallest;
}

}  // namespace loadstone
