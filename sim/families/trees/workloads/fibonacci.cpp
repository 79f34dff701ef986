#include <algorithm>

#include "sim/families/trees/workloads/growing.hpp"

// F(n) = F(n − 1) + F(n − 2), from F(0) = 0 and F(1) = 1. Work is the calls that plain recursion makes.

namespace loadstone {
namespace {

class Fibonacci {
public:
    explicit Fibonacci(std::size_t cutoff) : cutoff_(std::max<std::size_t>(cutoff, 1)) {}

    void split(std::size_t n, std::vector<std::size_t>& children) const {
        if (n <= cutoff_) return;
        children.push_back(n - 1);
        children.push_back(n - 2);
    }

    TaskWork run(std::size_t n, bool is_leaf) {
        if (!is_leaf) return {1, 0};
        while (calls_.size() <= n) {
            const TaskWork last = calls_.back();
            const TaskWork before = calls_[calls_.size() - 2];
            calls_.push_back({1 + last.work + before.work, last.value + before.value});
        }
        return calls_[n];
    }

private:
    std::size_t cutoff_;
    std::vector<TaskWork> calls_{{1, 0}, {1, 1}};
};

}  // namespace

GrownTree grow_fibonacci(std::size_t size, std::size_t cutoff, const Value& settings) {
    GrownTree grown;
    Fibonacci fibonacci(cutoff);
    grow_round(fibonacci, size, grown, settings);
    return grown;
}

}  // namespace loadstone
