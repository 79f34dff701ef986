#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "sim/base/random.hpp"
#include "sim/base/units.hpp"
#include "sim/platform/roles.hpp"

namespace loadstone {

/// A processing element: a worker among equals.
using PeId = WorkerId;

/// What a PE knows at the start.
struct PeContext {
    PeId self;
    PeId count;
    StreamKey random;
};

/// All that a strategy sees of a run: its own PE. Every message that it sends carries its load.
class LocalPe {
public:
    virtual ~LocalPe() = default;

    [[nodiscard]] virtual Seconds now() const = 0;
    /// The tasks in its queue.
    [[nodiscard]] virtual std::size_t load() const = 0;

    /// Hands over its oldest task, which the other keeps.
    virtual void hand_over(PeId to) = 0;
    virtual void send_status(PeId to) = 0;
    virtual void ask_for_work(PeId victim) = 0;
};

/// A strategy's decisions on one PE, which has an object of its own.
class Balancer {
public:
    virtual ~Balancer() = default;

    /// Where a task goes next, or the PE's own number if it stays. It has no `hops` if it was spawned here.
    virtual PeId place(const LocalPe& pe, std::size_t hops) = 0;
    /// Between computations. Returns when to be called again, should nothing happen before.
    virtual Seconds act(LocalPe& /*pe*/) { return never; }

    // The load that each message carries.
    virtual void heard(PeId /*from*/, std::size_t /*load*/) {}
    virtual void told(PeId /*to*/, std::size_t /*load*/) {}

    /// How many of its oldest tasks a thief gets.
    [[nodiscard]] virtual std::size_t tasks_for_thief(const LocalPe& /*pe*/) const { return 0; }
    /// A victim has answered, with tasks or without.
    virtual void answered(const LocalPe& /*pe*/, PeId /*victim*/) {}
};

/// A strategy for trees.
struct Balancing {
    std::function<std::unique_ptr<Balancer>(const PeContext&)> make_balancer{};
    bool takes_independent_tasks = false;  ///< As well
};

}  // namespace loadstone
