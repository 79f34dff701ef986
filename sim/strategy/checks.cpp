#include "sim/strategy/checks.hpp"

#include <fmt/core.h>

#include <cmath>

namespace loadstone {

void check_number(std::size_t number, std::size_t count, std::string_view act) {
    if (number < count) return;
    throw StrategyError(fmt::format("the strategy {} {}, but {}", act, number,
                                    count == 0 ? "there is none" : fmt::format("the last is {}", count - 1)));
}

void check_one_for_each(std::size_t given, std::string_view what, std::size_t needed, std::string_view each) {
    if (given != needed)
        throw StrategyError(
            fmt::format("the strategy gave {} {} for {} {}; give one for each", given, what, needed, each));
}

Seconds checked_time(Seconds time) {
    if (std::isnan(time)) throw StrategyError("the strategy asked to be called again at a time that is not a number");
    return time;
}

void reject_missing(std::string_view what) { throw StrategyError(fmt::format("the strategy made no {}", what)); }

void check_amount(double amount, std::string_view what) {
    if (!std::isfinite(amount) || amount < 0)
        throw StrategyError(
            fmt::format("the strategy gave {} of {}, which must be a finite number from 0", what, amount));
}

void check_timeout(double timeout, std::string_view what) {
    if (std::isnan(timeout) || timeout <= 0)
        throw StrategyError(fmt::format("the strategy's {} is {}, which must be above 0", what, timeout));
}

}  // namespace loadstone
