#include "sim/tables/json_rows.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/settings/json.hpp"

namespace loadstone {
namespace {

bool is_list(const Value& value) { return value.is(Value::Type::list); }

std::string as_cell(const Value& value) {
    if (!value.present() || is_list(value) || value.is(Value::Type::object)) return "";
    std::string text = value.is(Value::Type::text) ? value.text() : to_json(value);
    std::ranges::replace(text, '"', '\'');
    return '"' + printable(text) + '"';
}

}  // namespace

bool looks_like_json(std::string_view text) {
    text = trim(text);
    return (text.starts_with('[') && (trim(text.substr(1)).starts_with('{') || text.ends_with(']'))) ||
           (text.starts_with('{') && trim(text.substr(1)).starts_with('"'));
}

std::string json_as_rows(std::string_view text, const std::string& file) {
    const Value whole = parse_json(text, Origin(file, {}));
    const bool holds_one_list = whole.is(Value::Type::object) && std::ranges::count_if(whole.items(), is_list) == 1;
    const Value& list = holds_one_list ? *std::ranges::find_if(whole.items(), is_list) : whole;
    const auto is_object = [](const Value& item) { return item.is(Value::Type::object); };
    if (!is_list(list) || list.items().empty() || !std::ranges::all_of(list.items(), is_object))
        whole.reject("a table in JSON is a list of objects, one for each row");

    constexpr std::size_t most_columns = 100;
    std::vector<std::string> keys;
    for (const Value& item : list.items()) {
        for (const std::string& key : item.keys()) {
            if (std::ranges::count(keys, key) == 0) keys.push_back(key);
            if (keys.size() > most_columns) item.reject("the objects have more than 100 different keys");
        }
    }
    std::string rows;
    for (const std::string& key : keys) rows += as_cell(Value::of_text(key)) + '\t';
    for (const Value& item : list.items()) {
        rows += '\n';
        for (const std::string& key : keys) rows += (item.find(key) != nullptr ? as_cell(item[key]) : "") + '\t';
    }
    return rows;
}

}  // namespace loadstone
