#pragma once

#include <string>

#include "sim/advice/advice.hpp"

namespace loadstone {

std::string advice_text(const Advice& advice);
/// One line. `parameters` are the swept values of its point.
std::string advice_json(const Advice& advice, std::size_t point, const Value& parameters);

}  // namespace loadstone
