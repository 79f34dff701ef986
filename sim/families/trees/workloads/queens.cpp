#include "sim/families/trees/workloads/growing.hpp"

// Counts the ways to place n queens. Work is the positions visited.

namespace loadstone {
namespace {

/// The columns of the next row that the queens so far attack, straight and along each diagonal.
struct QueensPlaced {
    std::uint32_t columns = 0;
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    std::uint32_t count = 0;
};

class Queens {
public:
    Queens(std::size_t size, std::size_t cutoff) : whole_row_((1U << size) - 1), cutoff_(cutoff) {}

    void split(const QueensPlaced& placed, std::vector<QueensPlaced>& children) const {
        if (placed.count < cutoff_) for_each_next(placed, [&](const QueensPlaced& next) { children.push_back(next); });
    }

    [[nodiscard]] TaskWork run(const QueensPlaced& placed, bool is_leaf) const {
        if (!is_leaf) return {1, 0};
        Tally tally;
        search(placed, tally);
        return {static_cast<double>(tally.positions), static_cast<double>(tally.solutions)};
    }

private:
    struct Tally {
        std::size_t positions = 0;
        std::size_t solutions = 0;
    };

    template <class Visit>
    void for_each_next(const QueensPlaced& placed, Visit visit) const {
        for (std::uint32_t safe = whole_row_ & ~(placed.columns | placed.left | placed.right); safe != 0;
             safe &= safe - 1) {
            const std::uint32_t queen = safe & -safe;
            visit(
                {placed.columns | queen, (placed.left | queen) << 1U, (placed.right | queen) >> 1U, placed.count + 1});
        }
    }

    void search(const QueensPlaced& placed, Tally& tally) const {
        ++tally.positions;
        if (placed.columns == whole_row_) ++tally.solutions;
        for_each_next(placed, [&](const QueensPlaced& next) { search(next, tally); });
    }

    std::uint32_t whole_row_;
    std::size_t cutoff_;
};

}  // namespace

GrownTree grow_queens(std::size_t size, std::size_t cutoff, const Value& settings) {
    GrownTree grown;
    Queens queens(size, cutoff);
    grow_round(queens, QueensPlaced(), grown, settings);
    return grown;
}

}  // namespace loadstone
