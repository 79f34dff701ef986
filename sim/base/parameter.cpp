#include "base/parameter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace loadstone {
namespace {

std::string describe_number(const Shape& shape) {
    std::string text = shape.type == Shape::Type::whole ? "a whole number" : "a number";
    if (shape.unit != Unit::none) text = unit_name(shape.unit);
    const bool bounded = std::isfinite(shape.high);
    if (shape.low_excluded) {
        return fmt::format("{} above {}{}", text, shape.low, bounded ? fmt::format(", up to {}", shape.high) : "");
    }
    if (bounded) return fmt::format("{} from {} to {}", text, shape.low, shape.high);
    return shape.unit == Unit::none || shape.low > 0 ? fmt::format("{} from {}", text, shape.low) : text;
}

std::vector<std::string> describe_each(const std::vector<Shape>& shapes) {
    std::vector<std::string> texts;
    texts.reserve(shapes.size());
    for (const Shape& shape : shapes) texts.push_back(shape.describe());
    return texts;
}

}  // namespace

Shape Shape::at_most(double limit) const {
    Shape limited = *this;
    limited.high = limit;
    return limited;
}

std::string Shape::describe() const {
    switch (type) {
        case Type::flag: return "true or false";
        case Type::whole:
        case Type::number: return describe_number(*this);
        case Type::text: return "text";
        case Type::path: return "a path";
        case Type::choice: return "one of " + join(choices, ", ");
        case Type::list: return "a list, each item " + parts.front().describe();
        case Type::tuple: return "[" + join(describe_each(parts), "; ") + "]";
        case Type::kinded: return "a " + family->noun();
        case Type::null: return "null";
        case Type::anything: return "anything";
        case Type::either: break;
        case Type::object:
        case Type::any_object: return parts.empty() ? "an object" : "an object, each value " + parts.front().describe();
    }
    std::vector<std::string> alternatives = describe_each(parts);
    if (parts.size() == 2 && alternatives[1] == "a list, each item " + alternatives[0]) alternatives[1] = "a list";
    return join(alternatives, ", or ");
}

namespace shape {

Shape flag() { return {Shape::Type::flag}; }
Shape whole(double low, double high) { return {.type = Shape::Type::whole, .low = low, .high = high}; }
Shape amount(Unit unit) { return {.type = Shape::Type::number, .unit = unit}; }
Shape positive(Unit unit) { return {.type = Shape::Type::number, .unit = unit, .low_excluded = true}; }
Shape fraction() { return amount().at_most(1); }
Shape text() { return {Shape::Type::text}; }
Shape path() { return {Shape::Type::path}; }
Shape choice(std::vector<std::string> choices) { return {.type = Shape::Type::choice, .choices = std::move(choices)}; }
Shape list(Shape item, double fewest) { return {.type = Shape::Type::list, .low = fewest, .parts = {std::move(item)}}; }
Shape tuple(std::vector<Shape> items) { return {.type = Shape::Type::tuple, .parts = std::move(items)}; }
Shape object(std::vector<Parameter> keys) { return {.type = Shape::Type::object, .keys = std::move(keys)}; }
Shape kinded(const Family& family) { return {.type = Shape::Type::kinded, .family = &family}; }
Shape either(std::vector<Shape> alternatives) {
    return {.type = Shape::Type::either, .parts = std::move(alternatives)};
}
Shape one_or_list(const Shape& item) { return either({item, list(item)}); }
Shape any_object() { return {Shape::Type::any_object}; }
Shape map(Shape value) { return {.type = Shape::Type::any_object, .parts = {std::move(value)}}; }
Shape anything() { return {Shape::Type::anything}; }
Shape null() { return {Shape::Type::null}; }

}  // namespace shape

Family::Family(std::string noun, std::vector<Parameter> common) : noun_(std::move(noun)), common_(std::move(common)) {}

std::vector<std::string> Family::names() const {
    std::vector<std::string> names;
    for (const Kind& kind : kinds_) names.push_back(kind.name);
    return names;
}

const Kind* Family::find(std::string_view name) const {
    const std::size_t index = index_of(name);
    return index < kinds_.size() ? &kinds_[index] : nullptr;
}

std::vector<const Parameter*> Family::parameters_of(const Kind& kind) const {
    std::vector<const Parameter*> all;
    all.reserve(kind.parameters.size() + common_.size());
    for (const Parameter& parameter : kind.parameters) all.push_back(&parameter);
    for (const Parameter& parameter : common_) {
        if (std::ranges::count(kind.parameters, parameter.name, &Parameter::name) +
                std::ranges::count(kind.omits, parameter.name) ==
            0)
            all.push_back(&parameter);
    }
    return all;
}

void Family::add_kind(Kind kind) {
    if (find(kind.name) != nullptr) throw std::logic_error(fmt::format("the {} {} exists already", noun_, kind.name));
    kinds_.push_back(std::move(kind));
}

std::size_t Family::index_of(std::string_view name) const {
    std::size_t index = 0;
    while (index < kinds_.size() && kinds_[index].name != name) ++index;
    return index;
}

}  // namespace loadstone
