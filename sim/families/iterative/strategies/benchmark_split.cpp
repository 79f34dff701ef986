#include "sim/families/iterative/strategies/kinds.hpp"

namespace loadstone {

StrategyKind<Splitting> benchmark_split_kind() {
    const auto make = [](const SplitterContext& context) { return std::make_unique<ModelSplitter>(context); };
    return {with_splitting_parameters("benchmark-split",
                                      "Shares that would end together by the clients' benchmarks on joining."),
            [make](const Value& settings) { return with_splitting_settings(settings, {make}); }};
}

}  // namespace loadstone
