#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "sim/base/units.hpp"
#include "sim/platform/roles.hpp"

namespace loadstone {

/// How long a share took, as the server timed it: sending, computing and returning.
struct Timing {
    std::size_t items;
    Seconds time;
};

/// What the server of a divisible load knows at the start.
struct SplitterContext {
    WorkerId clients;
    std::size_t degree;  ///< Of the time as a polynomial in a share's items
};

/// A strategy's decisions in one run of a divisible load. It lives in the server's actor, and learns only from timings.
class Splitter {
public:
    virtual ~Splitter() = default;

    /// A client has joined, or has been timed anew.
    virtual void benchmarked(WorkerId /*client*/, const std::vector<Timing>& /*benchmark*/) {}
    /// How many of the items each of these clients gets. There is at least one, and all have been benchmarked.
    [[nodiscard]] virtual std::vector<std::size_t> split(std::size_t items,
                                                         const std::vector<WorkerId>& clients) const = 0;
    virtual void learn(WorkerId /*client*/, Timing /*share*/) {}
    [[nodiscard]] virtual std::optional<Seconds> predict(WorkerId /*client*/, std::size_t /*items*/) const {
        return std::nullopt;
    }
};

/// A strategy for a divisible load, with the choices that the server carries out.
struct Splitting {
    std::function<std::unique_ptr<Splitter>(const SplitterContext&)> make_splitter;
    bool learns = false;     ///< So a client that gets no share is benchmarked again now and then
    std::size_t rounds = 1;  ///< In each iteration
    std::optional<std::size_t> degree{};
    std::optional<std::size_t> benchmark_items{};
    std::optional<Seconds> timeout{};
    double timeout_factor = 5;
};

}  // namespace loadstone
