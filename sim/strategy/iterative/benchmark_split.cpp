#include "sim/strategy/iterative/iterative.hpp"

namespace loadstone {

StrategyKinds::Entry benchmark_split_strategy() {
    const auto make = [](const SplitterContext& context) { return std::make_unique<ModelSplitter>(context); };
    return {splitting_kind("benchmark-split", "Shares that would end together by the clients' benchmarks on joining."),
            [make](const Value& settings) { return splitting_strategy(settings, {make}); }};
}

}  // namespace loadstone
