#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "sim/base/units.hpp"
#include "sim/strategy/strategy_error.hpp"

// Users write strategies too, so what a strategy answers is checked before it is used. Each throws a StrategyError.

namespace loadstone {

/// `act` is what the strategy did, up to the number: "assigned task".
void check_number(std::size_t number, std::size_t count, std::string_view act);

/// `what` is a plural, and `each` what it must give one for: "shares", "workers".
void check_one_for_each(std::size_t given, std::string_view what, std::size_t needed, std::string_view each);

/// `what` is a singular: "a forecast". It must be finite and not negative.
void check_amount(double amount, std::string_view what);
/// A time to wait, which may be `never`.
void check_timeout(double timeout, std::string_view what);

/// When the strategy wants to be called again.
Seconds checked_time(Seconds time);

[[noreturn]] void reject_missing(std::string_view what);

/// The object that the strategy was asked to make.
template <class Made>
std::unique_ptr<Made> not_null(std::unique_ptr<Made> made, std::string_view what) {
    if (!made) reject_missing(what);
    return made;
}

}  // namespace loadstone
