#include "sim/strategy/iterative/iterative.hpp"

namespace loadstone {

StrategyKinds::Entry multi_round_strategy() {
    const auto make = [](const SplitterContext& context) { return std::make_unique<Rescaling>(context); };
    return {
        splitting_kind("multi-round", "As polynomial, but it cuts each iteration into rounds, and learns between them.",
                       {{"rounds", shape::whole(1, 1e6), "4", "Equal parts, each split and awaited by itself."}}),
        [make](const Value& settings) {
            return splitting_strategy(settings,
                                      {.make_splitter = make, .learns = true, .rounds = settings["rounds"].count()});
        }};
}

}  // namespace loadstone
