#include "sim/platform/traces/monitors/json_members.hpp"

#include <fmt/core.h>

namespace loadstone {

const Value& member_of(const Value& object, std::string_view key) {
    const Value* const found = object.find(key);
    if (found == nullptr) object.reject(fmt::format(R"(it has no "{}")", key));
    return *found;
}

const std::vector<Value>& list_in(const Value& object, std::string_view key) {
    const Value& list = member_of(object, key);
    if (!list.is(Value::Type::list)) list.reject("this is not a list");
    return list.items();
}

std::string cell_of(const Value& value) {
    if (value.is(Value::Type::number)) return fmt::format("{}", value.number());
    return value.is(Value::Type::text) ? value.text() : "";
}

std::string cell_in(const Value& object, std::string_view key) {
    const Value* const found = object.find(key);
    return found == nullptr ? "" : cell_of(*found);
}

}  // namespace loadstone
