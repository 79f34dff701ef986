#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/families/trees/workloads/task_tree.hpp"
#include "sim/settings/value.hpp"

namespace loadstone {

inline constexpr std::size_t most_tree_tasks = 20'000'000;

/// A solved problem, before its work is scaled to flops.
struct GrownTree {
    std::shared_ptr<TaskTree> tree = std::make_shared<TaskTree>();
    std::vector<double> work{};  ///< Each task's, in the problem's own unit
};

/// What running one task comes to.
struct TaskWork {
    double work;
    double value;
};

[[noreturn]] void reject_large_tree(const Value& settings);

/// Adds a round. A problem has `split(state, children)`, which appends a task's children if it has any, and
/// `run(state, is_leaf)`, which gives its TaskWork. The tasks are counted first, so that too many are refused at once.
template <class Problem, class State>
void grow_round(Problem& problem, const State& root, GrownTree& grown, const Value& settings) {
    std::vector<TaskTree::Node>& nodes = grown.tree->nodes;
    std::size_t count = nodes.size();
    for (std::vector<State> pending{root}; !pending.empty();) {
        if (++count > most_tree_tasks) reject_large_tree(settings);
        const State state = pending.back();
        pending.pop_back();
        problem.split(state, pending);
    }
    auto next = static_cast<TaskId>(nodes.size());
    grown.tree->roots.push_back(next);
    nodes.resize(count);
    grown.work.resize(count);
    std::vector<State> children;
    for (std::vector<std::pair<TaskId, State>> pending{{next++, root}}; !pending.empty(); children.clear()) {
        const auto [task, state] = pending.back();
        pending.pop_back();
        problem.split(state, children);
        const TaskWork done = problem.run(state, children.empty());
        grown.work[task] = done.work;
        nodes[task] = {next, static_cast<std::uint32_t>(children.size()), done.value};
        for (const State& child : children) pending.emplace_back(next++, child);
    }
}

// Each checks its own settings, and takes `size` and `cutoff` with their defaults filled in.
GrownTree grow_queens(std::size_t size, std::size_t cutoff, const Value& settings);
GrownTree grow_fibonacci(std::size_t size, std::size_t cutoff, const Value& settings);
GrownTree grow_romberg(std::size_t size, std::size_t cutoff, const Value& settings);
GrownTree grow_puzzle(std::size_t cutoff, const Value& settings);
GrownTree grow_random_tree(std::size_t size, std::size_t cutoff, const Value& settings, StreamKey key);

}  // namespace loadstone
