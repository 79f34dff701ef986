#include "sim/base/event_budget.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "sim/base/text.hpp"

namespace loadstone {

namespace {

constexpr std::size_t longest_name = 300;  // It may list a thousand points
constexpr const char* advice = R"(If you mean that, raise "max_events")";

}  // namespace

double EventBudget::usual(std::size_t workers, std::size_t tasks, Seconds least_length) {
    constexpr Seconds year = 365.0 * 24 * 3600;
    const double for_each_worker = 1e5 + std::min(least_length, year) / 10;
    return for_any_run + for_each_worker * static_cast<double>(workers) + for_each_task * static_cast<double>(tasks);
}

void EventBudget::check_pace(const EventSource& source, double events_a_second, Seconds now) const {
    const Seconds length = std::max(least_length_, now);
    if (events_a_second == never)
        throw std::range_error(fmt::format("{} makes event after event at {:.3g} s, and no time passes",
                                           shortened(source.name, longest_name), now));
    check_need(source, events_a_second * length, fmt::format("in a run of at least {:.3g} s", length));
}

void EventBudget::check_need(const EventSource& source, double events, const std::string& what_for) const {
    if (events > most_)
        throw std::range_error(fmt::format("{} would make about {:.2g} events {}, and the limit is {:.3g}. {}",
                                           shortened(source.name, longest_name), events, what_for, most_, advice));
}

void EventBudget::give_up() const {
    throw std::range_error(fmt::format("the run passed its limit of {:.3g} events, {:.0f}% of them from {}. {}", most_,
                                       100 * busiest_->events / events_, shortened(busiest_->name, longest_name),
                                       advice));
}

}  // namespace loadstone
