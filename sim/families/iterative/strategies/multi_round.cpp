#include "sim/families/iterative/strategies/kinds.hpp"

namespace loadstone {

StrategyKind<Splitting> multi_round_kind() {
    const auto make = [](const SplitterContext& context) { return std::make_unique<Rescaling>(context); };
    return {with_splitting_parameters(
                "multi-round", "As polynomial, but it cuts each iteration into rounds, and learns between them.",
                {{"rounds", shape::whole(1, 1e6), "4", "Equal parts, each split and awaited by itself."}}),
            [make](const Value& settings) {
                return with_splitting_settings(
                    settings, {.make_splitter = make, .learns = true, .rounds = settings["rounds"].count()});
            }};
}

}  // namespace loadstone
