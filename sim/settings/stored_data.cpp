#include "sim/settings/stored_data.hpp"

#include "sim/settings/checking.hpp"

namespace loadstone {

ParameterType shape::record(const std::vector<std::pair<std::string, ParameterType>>& keys) {
    std::vector<Parameter> parameters;
    parameters.reserve(keys.size());
    for (const auto& [name, type] : keys) parameters.push_back({name, type, required, ""});
    return object(std::move(parameters));
}

Value checked_member(const Value& object, std::string_view key, const ParameterType& type) {
    const Value* const member = object.find(key);
    if (member == nullptr) return {};
    Problems problems;
    Value checked = check(type, *member, problems);
    return problems.empty() ? checked : Value();
}

Value list_of_numbers(const std::vector<double>& numbers) {
    Value list = Value::list();
    for (const double number : numbers) list.append(Value::of_number(number));
    return list;
}

std::vector<double> numbers_in(const Value& list) {
    std::vector<double> numbers;
    numbers.reserve(list.items().size());
    for (const Value& item : list.items()) numbers.push_back(item.number());
    return numbers;
}

}  // namespace loadstone
