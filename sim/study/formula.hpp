#pragma once

#include <functional>
#include <vector>

#include "sim/settings/value.hpp"

namespace loadstone {

/// The numbers that a name stands for: one for a figure, several for a table or its row.
using Lookup = std::function<std::vector<double>(const Value& name)>;

/// A formula is a number, a name, or a list of an operator and its operands, as in `["/", "a", "b"]`. It must come to
/// one number, which is NaN if any operand is. Throws an InputError for what is no formula.
double evaluate_formula(const Value& formula, const Lookup& lookup);

}  // namespace loadstone
