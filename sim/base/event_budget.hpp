#pragma once

#include <cstddef>
#include <string>

#include "sim/base/units.hpp"

namespace loadstone {

/// Something in a scenario that makes events, and what it has made in this run.
struct EventSource {
    std::string name;  ///< With its settings, for the user to find it
    double events = 0;
};

/// Stops a run that would go on for hours, or fill the memory, because of a period, a timeout or a start that is out
/// of scale. An event is a message, or a wait that times out.
class EventBudget {
public:
    static constexpr double for_any_run = 2e6;

    static constexpr double for_each_task = 100;
    /// A step of load or failures takes far less time and memory than a message.
    static constexpr double for_a_step = 1.0 / 20;

    /// Work that merely has many tasks or workers, or takes months, must never meet it.
    static double usual(std::size_t workers, std::size_t tasks, Seconds least_length);

    /// Nothing is counted outside these two. The run cannot be shorter than `least_length`.
    void begin(double most, Seconds least_length) {
        most_ = most;
        least_length_ = least_length;
    }
    void end() { most_ = never; }

    /// Throws if the budget is used up.
    void count(EventSource& source, double events = 1) {
        if (most_ == never) return;
        source.events += events;
        if (busiest_ == nullptr || source.events > busiest_->events) busiest_ = &source;
        events_ += events;
        if (events_ > most_) give_up();
    }
    /// Throws if the source would use up the budget in a run that is as short as can be.
    void check_pace(const EventSource& source, double events_a_second, Seconds now = 0) const;
    /// Throws if so many would.
    void check_need(const EventSource& source, double events, const std::string& what_for) const;

    [[nodiscard]] double most() const { return most_; }
    [[nodiscard]] Seconds least_length() const { return least_length_; }

private:
    [[noreturn]] void give_up() const;

    double most_ = never;
    Seconds least_length_ = 0;
    double events_ = 0;
    const EventSource* busiest_ = nullptr;
};

}  // namespace loadstone
