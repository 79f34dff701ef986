#include "sim/platform/xml_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/base/text.hpp"
#include "sim/platform/xml_elements.hpp"

namespace loadstone {
namespace {

/// The words that an attribute may hold; empty if it is not that kind of attribute.
std::string_view known_words(pugi::xml_node element, std::string_view attribute) {
    static const std::map<std::string_view, std::string_view> words{
        {"sharing_policy", "SHARED SPLITDUPLEX FULLDUPLEX FATPIPE WIFI"},
        {"bb_sharing_policy", "SHARED FATPIPE"},
        {"topology", "FLAT TORUS FAT_TREE DRAGONFLY"},
        {"direction", "UP DOWN NONE"},
        {"symmetrical", "YES NO yes no"},
        {"generator", "DRAND48 RAND RNGSTREAM NONE"}};
    if (attribute == "sharing_policy" && tag_of(element) == "cluster") return "SHARED SPLITDUPLEX FULLDUPLEX FATPIPE";
    const auto found = words.find(attribute);
    return found == words.end() ? std::string_view() : found->second;
}

std::string fault_in_count(std::string_view name, std::string_view value, double least, double most) {
    const double number = parse_number(trim(value)).value_or(-1);
    // SimGrid stops reading at a letter, so it would take 1e3 as 1.
    if (number >= least && number <= most && number == std::floor(number) && std::ranges::none_of(value, is_letter))
        return {};
    return fmt::format("{}: expected a whole number from {} to {}, not {}", name, least, most, in_quotes(value));
}

/// SimGrid reads as much of a radical as looks like a number, and drops the rest without a word.
std::string fault_in_radical(std::string_view radical) {
    for (const std::string_view part : split(radical, ',')) {
        const std::vector<RadicalRange> range = ranges_in(part);
        if (range.empty()) {
            return fmt::format(R"(radical: {} is not a range; write it as "0-15" or "0-7,12", with a plain hyphen)",
                               in_quotes(part));
        }
        if (range.front().last >= 1e9)
            return fmt::format("radical: {} is past the limit of nine digits", in_quotes(part));
    }
    return {};
}

std::string fault_in_coordinates(std::string_view value) {
    const std::vector<std::string_view> words = split_words(value);
    const auto is_number = [](std::string_view word) { return parse_number(word).has_value(); };
    if (value.empty() || (words.size() == 3 && std::ranges::all_of(words, is_number))) return {};
    return fmt::format(R"(coordinates: expected three numbers of milliseconds, such as "1.5 -2 0", not {})",
                       in_quotes(value));
}

/// Empty if there is none.
std::string fault_in_value(pugi::xml_node element, std::string_view name, std::string_view value) {
    if (name == "core") return fault_in_count(name, value, 1, 1e9);
    if (name == "pstate")
        return fault_in_count(name, value, 0,
                              static_cast<double>(std::ranges::count(attribute_of(element, "speed"), ',')));
    if (name == "radical" && tag_of(element) != "random") return fault_in_radical(value);
    if (name == "coordinates") return fault_in_coordinates(value);
    const std::string_view words = name == "routing" ? routings : known_words(element, name);
    if (words.empty() || is_among(name == "routing" ? routing_of(element) : value, words)) return {};
    return fmt::format("{} cannot be {}{}", name, in_quotes(value), suggestion(value, choices_in(words)));
}

}  // namespace

void check_values(const XmlDocument& document, Problems& problems) {
    for (const pugi::xml_node element : document.elements()) {
        for (const pugi::xml_attribute attribute : element.attributes()) {
            if (problems.full()) return;
            if (std::string fault = fault_in_value(element, attribute.name(), attribute.value()); !fault.empty())
                problems.add(document.place(element), std::move(fault));
        }
    }
}

}  // namespace loadstone
