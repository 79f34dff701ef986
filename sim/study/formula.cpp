#include "sim/study/formula.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/base/text.hpp"

namespace loadstone {
namespace {

using Numbers = std::vector<double>;

/// With neither function, it joins its operands' numbers.
struct Operator {
    std::string name;
    double (*of_pair)(double, double);  ///< Applied to two operands, number by number
    double (*of_all)(const Numbers&);   ///< Applied to the numbers of all its operands
};

double sum_of(const Numbers& x) { return std::accumulate(x.begin(), x.end(), 0.0); }

const std::vector<Operator>& operators() {
    static const std::vector<Operator> all{
        {"-", [](double a, double b) { return a - b; }, nullptr},
        {"/", [](double a, double b) { return a / b; }, nullptr},
        {"<", [](double a, double b) { return a < b ? 1.0 : 0.0; }, nullptr},
        {"slower-by", [](double a, double b) { return a / b - 1; }, nullptr},
        {"off-by", [](double a, double b) { return std::abs(a / b - 1); }, nullptr},
        {"apart", [](double a, double b) { return std::abs(a - b); }, nullptr},
        {"lesser", [](double a, double b) { return std::min(a, b); }, nullptr},
        {"+", nullptr, sum_of},
        {"mean", nullptr, [](const Numbers& x) { return sum_of(x) / static_cast<double>(x.size()); }},
        {"gap", nullptr, [](const Numbers& x) { return std::ranges::max(x) / std::ranges::min(x) - 1; }},
        {"min", nullptr, [](const Numbers& x) { return std::ranges::min(x); }},
        {"max", nullptr, [](const Numbers& x) { return std::ranges::max(x); }},
        {"join", nullptr, nullptr},
    };
    return all;
}

const Operator& operator_of(const Value& formula) {
    const std::vector<Value>& items = formula.items();
    if (!formula.is(Value::Type::list) || items.size() < 2 || !items.front().is(Value::Type::text))
        formula.reject(
            R"(expected a number, a figure's name, or an operator with its operands, as in ["/", "a", "b"])");
    std::vector<std::string> names;
    for (const Operator& known : operators()) {
        if (known.name == items.front().text()) return known;
        names.push_back(known.name);
    }
    items.front().reject(
        fmt::format("no operator {}; choose from {}", in_quotes(items.front().text()), join(names, " ")));
}

Numbers numbers_of(const Value& formula, const Lookup& lookup) {
    if (formula.is(Value::Type::number)) return {formula.number()};
    if (formula.is(Value::Type::text)) return lookup(formula);
    const Operator& applied = operator_of(formula);
    std::vector<Numbers> operands;
    for (std::size_t i = 1; i < formula.items().size(); ++i) operands.push_back(numbers_of(formula.items()[i], lookup));
    Numbers all;
    for (const Numbers& operand : operands) all.insert(all.end(), operand.begin(), operand.end());
    if (std::ranges::any_of(all, [](double number) { return std::isnan(number); })) std::ranges::fill(all, NAN);
    if (applied.of_all != nullptr) return {std::isnan(all.front()) ? all.front() : applied.of_all(all)};
    if (applied.of_pair == nullptr) return all;
    if (operands.size() != 2) formula.reject(applied.name + " takes 2 operands");
    // One number on the right goes with each on the left.
    if (operands[1].size() == 1) operands[1].resize(operands[0].size(), all.back());
    all.resize(operands[0].size() + operands[1].size(), all.back());
    const std::size_t count = operands[0].size();
    if (operands[1].size() != count)
        formula.reject(fmt::format("its operands have {} and {} numbers", count, operands[1].size()));
    for (std::size_t i = 0; i < count && !std::isnan(all.back()); ++i) all[i] = applied.of_pair(all[i], all[count + i]);
    all.resize(count);
    return all;
}

}  // namespace

double evaluate_formula(const Value& formula, const Lookup& lookup) {
    const Numbers numbers = numbers_of(formula, lookup);
    if (numbers.size() != 1)
        formula.reject(fmt::format("this comes to {} numbers; take their mean, or the like", numbers.size()));
    return numbers.front();
}

}  // namespace loadstone
