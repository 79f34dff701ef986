#include "sim/platform/xml_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/base/text.hpp"
#include "sim/base/units.hpp"

namespace loadstone {
namespace {

using Words = std::map<std::string_view, std::string_view>;

/// The attributes of the elements that people write by hand. SimGrid itself judges the other elements.
const Words& known_attributes() {
    static const Words attributes{
        {"zone", "id routing"},
        {"host", "id speed core speed_file availability_file state_file coordinates pstate"},
        {"link", "id bandwidth bandwidth_file latency latency_file state_file sharing_policy"},
        {"route", "src dst symmetrical"},
        {"link_ctn", "id direction"},
        {"cluster",
         "id prefix suffix radical speed core bw lat sharing_policy topology topo_parameters bb_bw bb_lat "
         "bb_sharing_policy router_id limiter_link loopback_bw loopback_lat"}};
    return attributes;
}

const Words& known_values() {
    static const Words values{{"sharing_policy", "SHARED SPLITDUPLEX FULLDUPLEX FATPIPE WIFI"},
                              {"bb_sharing_policy", "SHARED FATPIPE"},
                              {"topology", "FLAT TORUS FAT_TREE DRAGONFLY"},
                              {"direction", "UP DOWN NONE"},
                              {"symmetrical", "YES NO yes no"}};
    return values;
}

/// Nothing if `word` is among those listed for `key`, or nothing is listed; else a suggestion.
std::optional<std::string> objection_to(std::string_view word, const Words& lists, std::string_view key) {
    const auto list = lists.find(key);
    if (list == lists.end()) return std::nullopt;
    const std::vector<std::string_view> known = split_words(list->second);
    if (std::ranges::count(known, word) > 0) return std::nullopt;
    return suggestion(word, {known.begin(), known.end()});
}

void check_attribute(pugi::xml_node element, pugi::xml_attribute attribute, const SourceLocation& place) {
    const std::string_view name = attribute.name();
    const std::string_view value = attribute.value();
    if (const auto hint = objection_to(name, known_attributes(), element.name())) {
        throw InputError(place, fmt::format("<{}> has no attribute {}{}", element.name(), in_quotes(name), *hint));
    }
    if (const auto hint = objection_to(value, known_values(), name)) {
        throw InputError(place, fmt::format("{} cannot be {}{}", name, in_quotes(value), *hint));
    }
    if (name != "core" && name != "pstate") return;
    const double least = name == "core" ? 1 : 0;
    const double most =
        name == "core"
            ? 1e9
            : static_cast<double>(std::ranges::count(std::string_view(element.attribute("speed").value()), ','));
    const double number = parse_number(trim(value)).value_or(-1);
    if (number < least || number > most || number != std::floor(number)) {
        throw InputError(place, fmt::format("{}: expected a whole number from {} to {}, not {}", name, least, most,
                                            in_quotes(value)));
    }
}

/// SimGrid reads as much of a radical as looks like a number, and drops the rest without a word.
/// `hosts` counts those of all the radicals so far.
void check_radical(pugi::xml_attribute radical, const SourceLocation& place, double& hosts) {
    constexpr double most_hosts = 1e6;
    if (radical.empty() || hosts > most_hosts) return;
    for (const std::string_view range : split(radical.value(), ',')) {
        const std::vector<std::string_view> ends = split(range, '-');
        const bool are_digits = std::ranges::all_of(
            ends, [](std::string_view end) { return !trim(end).empty() && std::ranges::all_of(trim(end), is_digit); });
        const auto number = [](std::string_view end) { return parse_number(trim(end)).value_or(0); };
        if (are_digits && number(ends.back()) >= 1e9)
            throw InputError(place, fmt::format("radical: {} is past the limit of nine digits", in_quotes(range)));
        if (!are_digits || ends.size() > 2 || number(ends.back()) < number(ends.front())) {
            throw InputError(
                place, fmt::format(R"(radical: {} is not a range; write it as "0-15" or "0-7,12", with a plain hyphen)",
                                   in_quotes(range)));
        }
        hosts += number(ends.back()) - number(ends.front()) + 1;
    }
    if (hosts > most_hosts)
        throw InputError(place,
                         fmt::format("radical: it takes the platform to {} hosts; the limit is {}", hosts, most_hosts));
}

/// Whether each declared link has two directions.
using DeclaredLinks = std::map<std::string, bool, std::less<>>;

void check_link_use(pugi::xml_node use, const DeclaredLinks& links, bool are_all_declared,
                    const SourceLocation& place) {
    const std::string_view name = use.attribute("id").value();
    const bool has_direction = std::string_view(use.attribute("direction").as_string("NONE")) != "NONE";
    const auto link = links.find(name);
    if (link != links.end() && link->second && !has_direction) {
        throw InputError(place,
                         fmt::format(R"(the link {} is SPLITDUPLEX; add direction="UP" or "DOWN")", in_quotes(name)));
    }
    if (link != links.end() || !are_all_declared || name.ends_with("_UP") || name.ends_with("_DOWN") ||
        name == "__loopback__")
        return;
    std::vector<std::string> names;
    for (const auto& declared : links) names.push_back(declared.first);
    throw InputError(place, fmt::format("there is no link {}{}", in_quotes(name), suggestion(name, names)));
}

}  // namespace

void check_elements(const XmlDocument& document, Problems& problems) {
    const std::vector<pugi::xml_node> elements = document.elements();
    DeclaredLinks links;
    bool are_all_declared = true;
    for (const pugi::xml_node element : elements) {
        const std::string_view tag = element.name();
        const bool is_duplex = std::string_view(element.attribute("sharing_policy").value()).ends_with("DUPLEX");
        if (tag == "link" || tag == "backbone") links[element.attribute("id").value()] = is_duplex;
        if (tag == "cluster" || tag == "cabinet" || tag == "peer") are_all_declared = false;
    }
    double hosts = 0;
    for (const pugi::xml_node element : elements) {
        if (problems.full()) return;
        const SourceLocation place = document.place(element);
        if (const std::string name = element.name();
            name != lower_case(name) && known_attributes().contains(lower_case(name)))
            problems.add(place, fmt::format("<{}> is written <{}>", name, lower_case(name)));
        for (const pugi::xml_attribute attribute : element.attributes())
            problems.attempt([&] { check_attribute(element, attribute, place); });
        problems.attempt([&] { check_radical(element.attribute("radical"), place, hosts); });
        if (std::string_view(element.name()) == "link_ctn")
            problems.attempt([&] { check_link_use(element, links, are_all_declared, place); });
    }
}

}  // namespace loadstone
