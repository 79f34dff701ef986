#include <algorithm>
#include <cmath>

#include "sim/families/trees/workloads/growing.hpp"

// A tree of a given number of nodes, which counts them. Work is the nodes.

namespace loadstone {
namespace {

struct Subtree {
    std::size_t nodes;
    StreamKey key;
};

class RandomTree {
public:
    RandomTree(std::size_t branching, double imbalance, std::size_t cutoff)
        : branching_(branching), power_(imbalance / (1 - imbalance)), cutoff_(std::max<std::size_t>(cutoff, 1)) {}

    /// Each child has one node, and a share of the rest.
    void split(const Subtree& subtree, std::vector<Subtree>& children) {
        if (subtree.nodes <= cutoff_) return;
        RandomStream random(subtree.key);
        running_weights_.resize(std::min(branching_, subtree.nodes - 1));
        double total = 0;
        for (double& weight : running_weights_)
            weight = total += std::max(std::pow(1 - random.uniform(), power_), 1e-300);
        const auto rest = static_cast<double>(subtree.nodes - 1 - running_weights_.size());
        std::size_t given = 0;
        for (const double weight : running_weights_) {
            const auto up_to = static_cast<std::size_t>(std::round(weight / total * rest));
            children.push_back({1 + up_to - given, StreamKey(random())});
            given = up_to;
        }
    }

    static TaskWork run(const Subtree& subtree, bool is_leaf) {
        const double nodes = is_leaf ? static_cast<double>(subtree.nodes) : 1;
        return {nodes, nodes};
    }

private:
    std::size_t branching_;
    double power_;
    std::size_t cutoff_;
    std::vector<double> running_weights_;
};

}  // namespace

GrownTree grow_random_tree(std::size_t size, std::size_t cutoff, const Value& settings, StreamKey key) {
    GrownTree grown;
    RandomTree problem(settings["branching"].count(), settings["imbalance"].number(), cutoff);
    grow_round(problem, Subtree{size, key}, grown, settings);
    return grown;
}

}  // namespace loadstone
