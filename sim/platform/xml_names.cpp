#include "sim/platform/xml_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "sim/base/text.hpp"
#include "sim/platform/xml_elements.hpp"

namespace loadstone {
namespace {

/// The elements that were declared so far under one kind of name.
using Declared = std::unordered_map<std::string_view, pugi::xml_node>;

pugi::xml_node declared_as(std::string_view name, const Declared& declared) {
    const auto found = declared.find(name);
    return found == declared.end() ? pugi::xml_node() : found->second;
}

std::string suggestion_among(std::string_view name, const Declared& declared) {
    std::vector<std::string> names;
    names.reserve(declared.size());
    for (const auto& entry : declared) names.emplace_back(entry.first);
    std::ranges::sort(names);
    return suggestion(name, names);
}

/// Whether a `<cluster>` or `<cabinet>` makes a host or router of this name.
bool generates(pugi::xml_node generator, std::string_view name) {
    const std::string_view prefix = attribute_of(generator, "prefix");
    const std::string_view suffix = attribute_of(generator, "suffix");
    if (!name.empty() && name == attribute_of(generator, "router_id")) return true;
    if (name.size() < prefix.size() + suffix.size() || !name.starts_with(prefix) || !name.ends_with(suffix))
        return false;
    const std::string_view middle = name.substr(prefix.size(), name.size() - prefix.size() - suffix.size());
    if (middle == fmt::format("{}_router", id_of(generator))) return attribute_of(generator, "router_id").empty();
    const double number = parse_number(middle).value_or(-1);
    return fmt::format("{}", number) == middle &&
           std::ranges::any_of(ranges_in(attribute_of(generator, "radical")), [number](const RadicalRange& range) {
               return range.first <= number && number <= range.last;
           });
}

bool is_within(pugi::xml_node element, pugi::xml_node zone) {
    while (!element.empty() && element != zone) element = element.parent();
    return !element.empty();
}

/// Goes through the elements in order, as SimGrid does.
class NameChecker {
public:
    explicit NameChecker(const XmlDocument& document) : document_(document) {}

    void visit(pugi::xml_node element) {
        const std::string_view tag = tag_of(element);
        if (is_among(tag, "cluster cabinet")) add_generator(element);
        if (is_among(tag, "cluster cabinet peer")) knows_all_links_ = false;
        if (is_among(tag, "host peer router")) declare(element, nodes_);
        if (is_among(tag, "zone AS cluster")) declare(element, zones_);
        if (is_among(tag, "link backbone")) declare(element, links_);
        if (tag == "trace") declare(element, traces_);
        if (tag == "link_ctn") check_link_use(element);
        if (tag.ends_with("oute")) check_route(element);
    }

    /// SimGrid reads these when their zone ends, so call it after the visits to that zone's children.
    void check_host_link(pugi::xml_node host_link) {
        const pugi::xml_node host = node_named(host_link, "id");
        if (tag_of(host) != "host" || host.parent() != host_link.parent())
            reject(host_link, fmt::format("{} is not a <host> of this zone", in_quotes(id_of(host_link))));
        declare(host_link, host_links_);
        for (const char* way : {"up", "down"}) {
            const std::string_view name = attribute_of(host_link, way);
            if (is_duplex(link_named(host_link, name))) {
                reject(host_link, fmt::format(R"(the link {0} is SPLITDUPLEX; write up="{1}_UP" and down="{1}_DOWN")",
                                              in_quotes(name), printable(name)));
            }
        }
    }

private:
    [[noreturn]] void reject(pugi::xml_node element, std::string cause) const {
        throw InputError(document_.place(element), std::move(cause));
    }

    void declare(pugi::xml_node element, Declared& declared) const {
        const auto [earlier, is_new] = declared.try_emplace(id_of(element), element);
        if (is_new) return;
        reject(element, fmt::format("{} has the id of the <{}> on line {}; rename or remove one", tag_and_id(element),
                                    tag_of(earlier->second), document_.place(earlier->second).line));
    }

    void add_generator(pugi::xml_node generator) {
        generators_.push_back(generator);
        const std::string_view prefix = attribute_of(generator, "prefix");
        const std::string_view suffix = attribute_of(generator, "suffix");
        std::map<double, double>& taken = taken_numbers_[{prefix, suffix}];
        for (const RadicalRange& range : ranges_in(attribute_of(generator, "radical"))) {
            if (const auto next = taken.lower_bound(range.first); next != taken.end() && next->second <= range.last) {
                const std::string host = fmt::format("{}{}{}", prefix, std::max(range.first, next->second), suffix);
                reject(generator, fmt::format("radical: it makes a second host {}; change the radical or the prefix",
                                              in_quotes(host)));
            }
            taken.emplace(range.last, range.first);
        }
    }

    /// The element that declares or generates the host or router in this attribute.
    pugi::xml_node node_named(pugi::xml_node user, const char* attribute) const {
        const std::string_view name = attribute_of(user, attribute);
        if (const pugi::xml_node node = declared_as(name, nodes_); !node.empty()) return node;
        const auto maker =
            std::ranges::find_if(generators_, [&](pugi::xml_node each) { return generates(each, name); });
        if (maker != generators_.end()) return *maker;
        reject(user, fmt::format("{}: there is no host or router {}{}", attribute, in_quotes(name),
                                 suggestion_among(name, nodes_)));
    }

    pugi::xml_node zone_named(pugi::xml_node user, const char* attribute) const {
        const std::string_view name = attribute_of(user, attribute);
        if (const pugi::xml_node zone = declared_as(name, zones_); !zone.empty()) return zone;
        reject(user,
               fmt::format("{}: there is no zone {}{}", attribute, in_quotes(name), suggestion_among(name, zones_)));
    }

    /// Empty for one that SimGrid makes itself, such as a direction of a full-duplex link.
    pugi::xml_node link_named(pugi::xml_node user, std::string_view name) const {
        const pugi::xml_node link = declared_as(name, links_);
        const bool is_direction = (name.ends_with("_UP") || name.ends_with("_DOWN")) &&
                                  is_duplex(declared_as(name.substr(0, name.rfind('_')), links_));
        // Each link that SimGrid generates has one of these in its name.
        const bool may_be_generated =
            !knows_all_links_ && (name.find("link_") != std::string_view::npos || name.ends_with("_backbone"));
        if (!link.empty() || is_direction || may_be_generated || name == "__loopback__") return link;
        reject(user, fmt::format("there is no link {}{}", in_quotes(name), suggestion_among(name, links_)));
    }

    void check_link_use(pugi::xml_node use) const {
        const pugi::xml_node link = link_named(use, id_of(use));
        const bool has_direction = is_among(attribute_of(use, "direction"), "UP DOWN");
        if (link.empty() || is_duplex(link) == has_direction) return;
        reject(use, fmt::format("the link {} is {}", in_quotes(id_of(use)),
                                has_direction ? R"(not SPLITDUPLEX; remove direction)"
                                              : R"(SPLITDUPLEX; add direction="UP" or "DOWN")"));
    }

    void check_end(pugi::xml_node route, const char* end, const char* gateway) const {
        const bool is_bypass = tag_of(route).starts_with("bypass");
        const bool joins_zones = !route.attribute(gateway).empty();
        if (!is_bypass && (joins_zones ? zone_named(route, end) : node_named(route, end)).parent() != route.parent()) {
            reject(route, fmt::format("{}: {} is not directly in the zone {}, which holds this route", end,
                                      in_quotes(attribute_of(route, end)), in_quotes(id_of(route.parent()))));
        }
        if (is_bypass && !zones_.contains(attribute_of(route, end))) node_named(route, end);
        if (joins_zones && !is_within(node_named(route, gateway), zone_named(route, end)) && !is_bypass) {
            reject(route, fmt::format("{}: {} is not in the zone {}", gateway, in_quotes(attribute_of(route, gateway)),
                                      in_quotes(attribute_of(route, end))));
        }
    }

    void check_route(pugi::xml_node route) {
        check_end(route, "src", "gw_src");
        check_end(route, "dst", "gw_dst");
        const std::string_view from = attribute_of(route, "src");
        const std::string_view to = attribute_of(route, "dst");
        const std::string_view routing = routing_of(route.parent());
        const bool is_bypass = tag_of(route).starts_with("bypass");
        if (from == to && is_among(routing, "Cluster Vivaldi")) return;
        if (!is_bypass && is_among(routing, "Cluster Vivaldi Wifi None")) {
            reject(route, fmt::format(R"(a zone with routing="{}" takes no <{}>; remove it, or use routing="Full")",
                                      routing, tag_of(route)));
        }
        if (route.child("link_ctn").empty()) reject(route, tag_and_id(route) + " has no link; give it a <link_ctn>");
        add_way(route, is_bypass, from, to);
        if (!is_bypass && !is_among(attribute_of(route, "symmetrical"), "NO no") && (from != to || routing != "Full"))
            add_way(route, false, to, from);
    }

    void add_way(pugi::xml_node route, bool is_bypass, std::string_view from, std::string_view to) {
        const auto [earlier, is_new] = ways_.try_emplace({route.parent(), is_bypass, from, to}, route);
        if (is_new) return;
        reject(route,
               fmt::format(R"(line {} already gives a route from {} to {}; a route goes both ways unless it has )"
                           R"(symmetrical="NO")",
                           document_.place(earlier->second).line, in_quotes(from), in_quotes(to)));
    }

    const XmlDocument& document_;
    Declared nodes_;
    Declared zones_;
    Declared links_;
    Declared traces_;
    Declared host_links_;
    std::vector<pugi::xml_node> generators_;
    /// By prefix and suffix, each range of a radical: its last number and its first.
    std::map<std::pair<std::string_view, std::string_view>, std::map<double, double>> taken_numbers_;
    bool knows_all_links_ = true;
    /// By zone, whether it is a bypass, source and destination.
    std::map<std::tuple<pugi::xml_node, bool, std::string_view, std::string_view>, pugi::xml_node> ways_;
};

void visit_tree(pugi::xml_node element, NameChecker& checker, Problems& problems) {
    if (problems.full()) return;
    problems.attempt([&] { checker.visit(element); });
    for (const pugi::xml_node child : element.children()) visit_tree(child, checker, problems);
    for (const pugi::xml_node host_link : element.children("host_link")) {
        if (!problems.full()) problems.attempt([&] { checker.check_host_link(host_link); });
    }
}

}  // namespace

void check_names(const XmlDocument& document, Problems& problems) {
    NameChecker checker(document);
    visit_tree(document.root(), checker, problems);
}

}  // namespace loadstone
