#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "sim/base/text.hpp"
#include "sim/families/trees/workloads/growing.hpp"

// The 15-puzzle by IDA* with Manhattan distance (Korf, 1985). A round searches everything within one bound, the last
// too: tasks cannot be called back. A reply is the moves of a solution, or else the least estimate past the bound.
// Work is the positions generated.

namespace loadstone {
namespace {

constexpr int side = 4;
constexpr int squares = side * side;
constexpr std::size_t most_positions = 100'000'000;

constexpr int steps_between(int a, int b) {
    const int rows = a / side - b / side;
    const int columns = a % side - b % side;
    return (rows < 0 ? -rows : rows) + (columns < 0 ? -columns : columns);
}

struct Position {
    std::uint64_t tiles = 0;  ///< Four bits a square; 0 is the blank. Tile t belongs on square t.
    int blank = 0;
    int came_from = -1;  ///< The blank's square before
    int moves = 0;
    int distance = 0;

    [[nodiscard]] int estimate() const { return moves + distance; }

    template <class Visit>
    void for_each_move(Visit visit) const {
        const auto slide_from = [&](int square) {
            if (square == came_from) return;
            const auto shift = [](int at) { return 4 * static_cast<unsigned>(at); };
            const std::uint64_t tile = tiles >> shift(square) & 15U;
            const int home = static_cast<int>(tile);
            visit(Position{tiles ^ tile << shift(square) ^ tile << shift(blank), square, blank, moves + 1,
                           distance - steps_between(square, home) + steps_between(blank, home)});
        };
        if (blank >= side) slide_from(blank - side);
        if (blank % side > 0) slide_from(blank - 1);
        if (blank % side < side - 1) slide_from(blank + 1);
        if (blank < squares - side) slide_from(blank + side);
    }
};

[[noreturn]] void reject_hard_board(const Value& settings) {
    throw InputError(
        settings["board"].given() ? settings["board"].place() : settings.place(),
        fmt::format("solving this board would take more than the limit of {} positions; choose an easier one",
                    most_positions));
}

class PuzzleSearch {
public:
    PuzzleSearch(int bound, std::size_t cutoff, const Value& settings)
        : bound_(bound), cutoff_(cutoff), settings_(settings) {}

    void split(const Position& position, std::vector<Position>& children) const {
        if (static_cast<std::size_t>(position.moves) >= cutoff_ || position.distance == 0) return;
        position.for_each_move([&](const Position& next) {
            if (next.estimate() <= bound_) children.push_back(next);
        });
    }

    TaskWork run(const Position& position, bool is_leaf) {
        const std::size_t before = positions_;
        const int least = search(position, is_leaf);
        least_ = std::min(least_, least);
        if (positions_ > most_positions) reject_hard_board(settings_);
        return {static_cast<double>(std::max<std::size_t>(positions_ - before, 1)), static_cast<double>(least)};
    }

    [[nodiscard]] int least() const { return least_; }
    [[nodiscard]] std::size_t positions() const { return positions_; }

private:
    static constexpr int none = std::numeric_limits<int>::max();

    int search(const Position& position, bool goes_deeper) {
        if (position.distance == 0) return position.moves;
        int least = none;
        position.for_each_move([&](const Position& next) {
            ++positions_;
            if (next.estimate() > bound_) {
                least = std::min(least, next.estimate());
            } else if (goes_deeper && positions_ <= most_positions) {
                least = std::min(least, search(next, true));
            }
        });
        return least;
    }

    int bound_;
    std::size_t cutoff_;
    const Value& settings_;
    int least_ = none;
    std::size_t positions_ = 0;
};

std::vector<int> tiles_of(const Value& board) {
    std::vector<double> numbers;
    if (board.is(Value::Type::text)) {
        std::string text = board.text();
        std::ranges::replace(text, ',', ' ');
        for (const std::string_view word : split_words(text)) numbers.push_back(parse_number(word).value_or(-1));
    }
    for (const Value& item : board.items()) numbers.push_back(item.number());
    if (numbers.size() != squares)
        board.reject(fmt::format("a board is 16 numbers, row by row, not {}", numbers.size()));
    for (int tile = 0; tile < squares; ++tile) {
        if (std::ranges::count(numbers, tile) == 0)
            board.reject(fmt::format("{} is missing: a board has each of 0 to 15 once, and 0 is the blank", tile));
    }
    return {numbers.begin(), numbers.end()};
}

Position first_position(const Value& board) {
    const std::vector<int> tiles = tiles_of(board);
    Position position;
    std::ptrdiff_t inversions = 0;
    for (int square = 0; square < squares; ++square) {
        const int tile = tiles[static_cast<std::size_t>(square)];
        position.tiles |= static_cast<std::uint64_t>(tile) << 4 * static_cast<unsigned>(square);
        if (tile == 0) position.blank = square;
        position.distance += tile == 0 ? 0 : steps_between(square, tile);
        inversions +=
            std::count_if(tiles.begin(), tiles.begin() + square, [tile](int earlier) { return earlier > tile; });
    }
    // A move is one swap, and takes the blank one step.
    if ((inversions + steps_between(position.blank, 0)) % 2 != 0)
        board.reject("this board is unsolvable: no moves lead to 0 1 2 … 15, with the blank first; swap two tiles");
    return position;
}

}  // namespace

GrownTree grow_puzzle(std::size_t cutoff, const Value& settings) {
    const Position start = first_position(settings["board"]);
    GrownTree grown;
    grown.tree->combine = TaskTree::Combine::least;
    for (int bound = start.distance;;) {
        PuzzleSearch search(bound, cutoff, settings);
        grow_round(search, start, grown, settings);
        if (search.least() <= bound) return grown;
        // A round is five to seven times as large as the one before.
        if (5 * search.positions() > most_positions) reject_hard_board(settings);
        bound = search.least();
    }
}

}  // namespace loadstone
