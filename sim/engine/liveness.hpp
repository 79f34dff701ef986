#pragma once

#include <cstddef>
#include <functional>
#include <utility>

#include "sim/engine/clock.hpp"

namespace loadstone {

/// Counts the things that are under way and will end by themselves. SimGrid cannot tell us when there are none: its
/// profiles and our timers go on for ever.
class Liveness {
public:
    explicit Liveness(std::function<void()> on_idle) : on_idle_(std::move(on_idle)) {}

    /// One actor's or transfer's part in the count.
    class Flag {
    public:
        explicit Flag(Liveness& liveness) : liveness_(liveness) {}
        Flag(const Flag&) = delete;
        Flag& operator=(const Flag&) = delete;
        ~Flag() { set(false); }

        [[nodiscard]] bool is_set() const { return under_way_; }
        void set(bool under_way) {
            if (std::exchange(under_way_, under_way) == under_way) return;
            if (under_way) {
                ++liveness_.under_way_;
            } else {
                --liveness_.under_way_;
                liveness_.check();
            }
        }

    private:
        Liveness& liveness_;
        bool under_way_ = false;
    };

    /// Calls `on_idle` if nothing is under way once the present instant has settled.
    void check() {
        if (under_way_ > 0) return;
        at_time(clock_now(), [this] {
            if (under_way_ == 0) on_idle_();
        });
    }

private:
    std::function<void()> on_idle_;
    std::size_t under_way_ = 0;
};

}  // namespace loadstone
