#include "sim/strategy/matrix/matrix.hpp"
#include "sim/strategy/planned/planned.hpp"
#include "sim/strategy/queue/queue.hpp"

// The paper's names for combinations of parts that other strategies have too.

namespace loadstone {
namespace {

constexpr std::size_t columns_per_chunk = 3;  // §4.1

}  // namespace

Parameter grid_parameter() {
    return {"grid", matrix_grid_shape(), "3",
            "Sets the matrix workload's grid for this strategy. The default gives way to a grid in the workload."};
}

StrategyKinds::Entry nls_strategy() {
    return {{"nls", "No load sharing: static, with each share sent together with the shared data.", {}},
            static_strategy().build};
}

StrategyKinds::Entry send_strategy() {
    return fixed_size_strategy(
        {"send", "Self-scheduling of a few columns at a time. The shared data goes with a worker's first chunk.", {}},
        columns_per_chunk, 0);
}

StrategyKinds::Entry broadcast_strategy() {
    return fixed_size_strategy({"broadcast",
                                "As send, but every worker gets the shared data before any gets a chunk.",
                                {distribute_parameter("broadcast")}},
                               columns_per_chunk, 0);
}

StrategyKinds::Entry replicate_strategy() {
    return fixed_size_strategy({"replicate",
                                "As send, but at the end idle workers get copies of unfinished chunks.",
                                {replicate_parameter(true)}},
                               columns_per_chunk, 0);
}

StrategyKinds::Entry submatrix_strategy() {
    return queue_strategy(
        {"submatrix", "Self-scheduling of products of two submatrices, each sent with both.", {grid_parameter()}}, 0,
        [](const Value&, const SchedulerContext&) { return std::make_unique<FixedSize>(1); });
}

}  // namespace loadstone
