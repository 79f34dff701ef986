#include "sim/base/division.hpp"
#include "sim/strategy/iterative/iterative.hpp"

namespace loadstone {
namespace {

class EqualSplit final : public Splitter {
public:
    [[nodiscard]] std::vector<std::size_t> split(std::size_t items,
                                                 const std::vector<WorkerId>& clients) const override {
        return apportion(items, std::vector<double>(clients.size(), 1));
    }
};

}  // namespace

StrategyKinds::Entry equal_split_strategy() {
    return {splitting_kind("equal-split", "Every client gets the same share."), [](const Value& settings) {
                return splitting_strategy(settings,
                                          {[](const SplitterContext&) { return std::make_unique<EqualSplit>(); }});
            }};
}

}  // namespace loadstone
