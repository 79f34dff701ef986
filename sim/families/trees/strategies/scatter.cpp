#include "sim/families/trees/strategies/kinds.hpp"

namespace loadstone {
namespace {

/// Wu and Shu, 1991, figure 2.
class Scatter final : public Balancer {
public:
    explicit Scatter(const PeContext& context) : context_(context), latest_(context.self) {}

    PeId place(const LocalPe& /*pe*/, std::size_t hops) override {
        if (hops > 0) return context_.self;
        return latest_ = (latest_ + 1) % context_.count;
    }

private:
    PeContext context_;
    PeId latest_;
};

}  // namespace

StrategyKind<Balancing> scatter_kind() {
    return {{"scatter", "For trees. A PE deals the tasks that it spawns to all PEs in turn, from the next one on.", {}},
            [](const Value&) {
                return Balancing{
                    .make_balancer = [](const PeContext& context) { return std::make_unique<Scatter>(context); }};
            }};
}

}  // namespace loadstone
