#include "sim/families/tasks/strategies/kinds.hpp"
#include "sim/families/tasks/strategies/planned/plan.hpp"
#include "sim/families/tasks/strategies/queue/chunk_rule.hpp"
#include "sim/families/tasks/workloads/kinds.hpp"

// The paper's names for combinations of parts that other strategies have too.

namespace loadstone {
namespace {

constexpr std::size_t columns_per_chunk = 3;  // §4.1

}  // namespace

Parameter grid_parameter() {
    return {"grid", matrix_grid_shape(), "3",
            "Sets the matrix workload's grid for this strategy. The default gives way to a grid in the workload."};
}

MasterKind nls_kind() {
    return {{"nls", "No load sharing: static, with each share sent together with the shared data.", {}},
            static_kind().build};
}

MasterKind send_kind() {
    return fixed_size_kind(
        {"send", "Self-scheduling of a few columns at a time. The shared data goes with a worker's first chunk.", {}},
        columns_per_chunk, 0);
}

MasterKind broadcast_kind() {
    return fixed_size_kind({"broadcast",
                            "As send, but every worker gets the shared data before any gets a chunk.",
                            {distribute_parameter("broadcast")}},
                           columns_per_chunk, 0);
}

MasterKind replicate_kind() {
    return fixed_size_kind({"replicate",
                            "As send, but at the end idle workers get copies of unfinished chunks.",
                            {replicate_parameter(true)}},
                           columns_per_chunk, 0);
}

MasterKind submatrix_kind() {
    return queue_kind(
        {"submatrix", "Self-scheduling of products of two submatrices, each sent with both.", {grid_parameter()}}, 0,
        [](const Value&, const SchedulerContext&) { return std::make_unique<FixedSize>(1); });
}

}  // namespace loadstone
