#include "sim/platform/xml_grammar.hpp"

#include <fmt/core.h>

#include <map>

#include "sim/base/text.hpp"
#include "sim/platform/xml_elements.hpp"

namespace loadstone {
namespace {

struct ElementRule {
    std::string_view required;
    std::string_view optional{};
    std::string_view children{};
};

// A zone holds the first kind or the second, and links with either.
constexpr std::string_view host_contents = "host router host_link route bypassRoute";
constexpr std::string_view zone_contents = "zone AS cluster peer zoneRoute ASroute bypassZoneRoute bypassASroute";

/// What the DTD of SimGrid 3.32 and 4.0 allows, without the elements that they refuse.
const std::map<std::string_view, ElementRule>& element_rules() {
    constexpr ElementRule zone{"id routing", "",
                               "prop link backbone cabinet host router host_link route bypassRoute zone AS cluster "
                               "peer zoneRoute ASroute bypassZoneRoute bypassASroute"};
    constexpr ElementRule zone_route{"src dst gw_src gw_dst", "symmetrical", "link_ctn"};
    constexpr ElementRule zone_bypass{"src dst gw_src gw_dst", "", "link_ctn"};
    static const std::map<std::string_view, ElementRule> rules{
        {"platform", {"version", "", "config random zone AS cluster"}},
        {"config", {"", "id", "prop"}},
        {"prop", {"id value"}},
        {"random", {"id min max mean std_deviation", "seed radical generator"}},
        {"zone", zone},
        {"AS", zone},
        {"host", {"id speed", "core speed_file availability_file state_file coordinates pstate", "prop disk"}},
        {"disk", {"read_bw write_bw", "id", "prop"}},
        {"router", {"id", "coordinates"}},
        {"peer", {"id speed bw_in bw_out", "lat coordinates speed_file availability_file state_file"}},
        {"cluster",
         {"id prefix suffix radical speed bw lat",
          "core sharing_policy topology topo_parameters bb_bw bb_lat bb_sharing_policy router_id limiter_link "
          "loopback_bw loopback_lat",
          "prop"}},
        {"cabinet", {"id prefix suffix radical speed bw lat"}},
        {"link", {"id bandwidth", "bandwidth_file latency latency_file state_file sharing_policy", "prop"}},
        {"backbone", {"id bandwidth latency"}},
        {"host_link", {"id up down"}},
        {"route", {"src dst", "symmetrical", "link_ctn"}},
        {"bypassRoute", {"src dst", "", "link_ctn"}},
        {"zoneRoute", zone_route},
        {"ASroute", zone_route},
        {"bypassZoneRoute", zone_bypass},
        {"bypassASroute", zone_bypass},
        {"link_ctn", {"id", "direction"}},
        {"trace", {"id", "file periodicity"}},
        {"trace_connect", {"trace element", "kind"}}};
    return rules;
}

/// Loadstone takes these out before SimGrid sees them, so they may stand anywhere.
bool is_profile(pugi::xml_node element) { return is_among(tag_of(element), "trace trace_connect"); }

std::string why_unknown(std::string_view tag) {
    if (tag == "include") return "SimGrid no longer reads <include>; paste the file's elements in its place";
    if (is_among(tag, "storage storage_type mount model_prop"))
        return fmt::format("SimGrid no longer reads <{}>, and Loadstone uses no disks; remove it", tag);
    if (is_among(tag, "actor process argument"))
        return fmt::format("<{}> belongs to a deployment, and Loadstone starts its own actors; remove it", tag);
    std::vector<std::string> known;
    for (const auto& [name, rule] : element_rules()) {
        if (lower_case(name) == lower_case(tag)) return fmt::format("<{}> is written <{}>", tag, name);
        known.emplace_back(name);
    }
    return fmt::format("a platform has no element {}{}", in_quotes(tag), suggestion(tag, known));
}

void check_attribute_names(pugi::xml_node element, const ElementRule& rule, const SourceLocation& place,
                           Problems& problems) {
    bool is_misspelt = false;
    for (const pugi::xml_attribute attribute : element.attributes()) {
        if (problems.full()) return;
        const std::string_view name = attribute.name();
        if (!is_among(name, rule.required) && !is_among(name, rule.optional)) {
            is_misspelt = true;
            problems.add(place,
                         fmt::format("<{}> has no attribute {}{}", tag_of(element), in_quotes(name),
                                     suggestion(name, choices_in(fmt::format("{} {}", rule.required, rule.optional)))));
        } else if (element.attribute(attribute.name()) != attribute) {
            problems.add(place, fmt::format("{} has {} twice; keep one", tag_and_id(element), name));
        }
    }
    if (is_misspelt) return;
    for (const std::string& name : choices_in(rule.required)) {
        if (element.attribute(name.c_str()).empty())
            problems.add(place, fmt::format("{} lacks the attribute {}", tag_and_id(element), name));
    }
}

std::string why_misplaced(pugi::xml_node element) {
    const std::string_view tag = tag_of(element);
    if (tag == "peer") return R"(a <peer> belongs in a <zone routing="Vivaldi">)";
    if (tag == "cabinet") return R"(a <cabinet> belongs in a <zone routing="Cluster">)";
    std::vector<std::string> parents;
    for (const auto& [name, rule] : element_rules()) {
        if (is_among(tag, rule.children) && name.find("AS") == std::string_view::npos)
            parents.push_back(fmt::format("<{}>", name));
    }
    return fmt::format("{} cannot stand in <{}>{}", tag_and_id(element), tag_of(element.parent()),
                       parents.empty() ? "" : "; it belongs in " + join(parents, " or "));
}

/// Within a zone or the platform, settings come first, then what is declared, and then the routes.
int place_in_order(pugi::xml_node element) {
    if (is_among(tag_of(element), "prop config random")) return 0;
    return tag_of(element).ends_with("oute") ? 2 : 1;
}

/// Nothing if `child` may follow `first`, the first thing that its zone or platform declares.
std::string clash_with_first(pugi::xml_node child, pugi::xml_node first) {
    const pugi::xml_node parent = child.parent();
    if (!is_zone(parent)) {
        return fmt::format("{} stands beside {}, but a platform has one outermost zone; put a <zone> around both",
                           tag_and_id(child), tag_and_id(first));
    }
    const bool holds_zones = is_among(tag_of(first), zone_contents);
    const bool is_of_hosts =
        is_among(tag_of(child), host_contents) || (tag_of(child) == "cabinet" && tag_of(parent) == "zone");
    if (holds_zones ? !is_of_hosts : !is_among(tag_of(child), zone_contents)) return {};
    if (place_in_order(child) == 2) {
        return fmt::format("{} cannot stand beside {}; join hosts with <route>, and zones with <zoneRoute>",
                           tag_and_id(child), tag_and_id(first));
    }
    if (is_among(tag_of(first), "link backbone")) {
        return fmt::format(
            "{} follows {}, but a zone that holds zones or peers begins with one; move the link below it",
            tag_and_id(child), tag_and_id(first));
    }
    return fmt::format(
        "{} stands beside {}, but a zone holds either hosts or zones; wrap the hosts in a zone of their own",
        tag_and_id(child), tag_and_id(first));
}

/// Throws at the first fault, since the others mostly follow from it.
void check_order(const XmlDocument& document, pugi::xml_node parent, const ElementRule& rule) {
    pugi::xml_node first;
    pugi::xml_node previous;
    for (const pugi::xml_node child : parent.children()) {
        if (!is_among(tag_of(child), rule.children)) continue;
        if (!previous.empty() && place_in_order(child) < place_in_order(previous)) {
            throw InputError(document.place(child),
                             fmt::format("{} must come before the <{}> on line {}", tag_and_id(child), tag_of(previous),
                                         document.place(previous).line));
        }
        if (previous.empty() || place_in_order(child) > place_in_order(previous)) previous = child;
        if (place_in_order(child) == 0) continue;
        if (first.empty()) {
            first = child;
        } else if (std::string clash = clash_with_first(child, first); !clash.empty()) {
            throw InputError(document.place(child), std::move(clash));
        }
    }
}

void check_tree(const XmlDocument& document, pugi::xml_node element, const ElementRule& rule, Problems& problems) {
    check_attribute_names(element, rule, document.place(element), problems);
    if (is_zone(element) || element == document.root()) problems.attempt([&] { check_order(document, element, rule); });
    for (const pugi::xml_node child : element.children()) {
        if (child.type() != pugi::node_element || problems.full()) continue;
        const auto its_rule = element_rules().find(tag_of(child));
        if (its_rule == element_rules().end()) {
            problems.add(document.place(child), why_unknown(tag_of(child)));
        } else if (!is_among(tag_of(child), rule.children) && !is_profile(child)) {
            problems.add(document.place(child), why_misplaced(child));
        } else {
            check_tree(document, child, its_rule->second, problems);
        }
    }
}

}  // namespace

void check_grammar(const XmlDocument& document, Problems& problems) {
    for (pugi::xml_node next = document.root().next_sibling(); !next.empty(); next = next.next_sibling()) {
        if (next.type() == pugi::node_element)
            problems.add(document.place(next),
                         tag_and_id(next) + " follows the end of the platform, where it is not read");
    }
    check_tree(document, document.root(), element_rules().at("platform"), problems);
    // SimGrid crashes on this.
    const auto may_hold_hosts = [](pugi::xml_node child) { return is_zone(child) || tag_of(child) == "cluster"; };
    if (problems.empty() && document.root().find_child(may_hold_hosts).empty())
        problems.add(document.place(document.root()), "the platform has no hosts; give it a <zone> or a <cluster>");
}

}  // namespace loadstone
