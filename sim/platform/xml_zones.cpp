#include "sim/platform/xml_zones.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/base/units.hpp"
#include "sim/platform/xml_elements.hpp"

namespace loadstone {
namespace {

bool is_above_zero(pugi::xml_node element, const char* attribute, Unit unit) {
    return parse_quantity(attribute_of(element, attribute), unit).value_or(0) > 0;
}

/// The routing that an element needs around it; empty if any will do.
std::string_view routing_needed_by(pugi::xml_node element) {
    const std::string_view tag = tag_of(element);
    if (is_among(tag, "host_link backbone cabinet")) return "Cluster";
    if (tag == "peer") return "Vivaldi";
    return tag == "link" && attribute_of(element, "sharing_policy") == "WIFI" ? "Wifi" : "";
}

class ZoneChecker {
public:
    ZoneChecker(const XmlDocument& document, Inputs& inputs, Problems& problems)
        : document_(document), inputs_(inputs), problems_(problems) {}

    void check() {
        const std::vector<pugi::xml_node> elements = document_.elements();
        for (const pugi::xml_node element : elements) {
            if (!is_zone_route(element)) continue;
            for (const char* end : {"gw_src", "gw_dst"}) gateways_.try_emplace(attribute_of(element, end), element);
        }
        for (const pugi::xml_node element : elements) {
            if (problems_.full()) return;
            if (is_zone(element)) check_zone(element);
            if (tag_of(element) == "cluster") check_cluster_attributes(element);
            if (tag_of(element) == "peer" && is_above_zero(element, "lat", Unit::seconds))
                warn(element,
                     "as in SimGrid, the lat of a <peer> is not used; its third coordinate is a latency in ms");
        }
    }

private:
    void refuse(pugi::xml_node element, std::string cause) {
        problems_.add(document_.place(element), std::move(cause));
    }
    void warn(pugi::xml_node element, std::string cause) { inputs_.warn(document_.place(element), std::move(cause)); }

    void check_zone(pugi::xml_node zone) {
        const std::string_view routing = routing_of(zone);
        for (const pugi::xml_node child : zone.children()) {
            if (const std::string_view needed = routing_needed_by(child); !needed.empty() && needed != routing) {
                refuse(child, fmt::format(R"({}{} works only in a zone with routing="{}", not "{}")", tag_and_id(child),
                                          needed == "Wifi" ? " is WIFI, which" : "", needed, routing));
            }
        }
        if (const pugi::xml_node second = zone.child("backbone").next_sibling("backbone"); !second.empty())
            refuse(second, "a zone has one <backbone> at most; SimGrid would use only the last");
        if (routing == "Wifi") check_wifi(zone);
        if (routing == "Full") warn_of_free_ways(zone);
    }

    void check_wifi(pugi::xml_node zone) {
        const pugi::xml_node link = zone.child("link");
        if (const pugi::xml_node second = link.next_sibling("link"); !second.empty())
            refuse(second, "a Wifi zone has one <link>, the air that its stations share; remove the others");
        if (is_duplex(link)) refuse(link, R"(the link of a Wifi zone has sharing_policy="WIFI")");
        if (is_above_zero(link, "latency", Unit::seconds))
            refuse(link, R"(SimGrid's WIFI links have no latency; write latency="0s")");
        const pugi::xml_node property = zone.find_child_by_attribute("prop", "id", "access_point");
        const std::string_view access_point = attribute_of(property, "value");
        std::vector<std::string> stations;
        for (const pugi::xml_node child : zone.children()) {
            if (!is_among(tag_of(child), "host router")) continue;
            stations.emplace_back(id_of(child));
            if (link.empty() || id_of(child) == access_point || !gateways_.contains(id_of(child))) continue;
            refuse(gateways_.at(id_of(child)),
                   fmt::format(R"(the gateway of the Wifi zone {0} must be its access point; give the zone )"
                               R"(<prop id="access_point" value={1}/>)",
                               in_quotes(id_of(zone)), in_quotes(id_of(child))));
        }
        if (link.empty() && stations.size() > 1) refuse(zone, R"(a Wifi zone needs a <link sharing_policy="WIFI">)");
        if (!property.empty() && std::ranges::count(stations, access_point) == 0) {
            refuse(property, fmt::format("access_point: the Wifi zone has no host or router {}{}",
                                         in_quotes(access_point), suggestion(access_point, stations)));
        }
    }

    /// Where a Full zone has no route between a host and its gateway, SimGrid takes that part of the way to be free.
    void warn_of_free_ways(pugi::xml_node zone) {
        std::vector<std::string_view> gateways;
        for (const pugi::xml_node child : zone.children()) {
            if (is_among(tag_of(child), "host router") && gateways_.contains(id_of(child)))
                gateways.push_back(id_of(child));
        }
        if (gateways.empty()) return;
        std::set<std::pair<std::string_view, std::string_view>> ways;
        for (const pugi::xml_node route : zone.children()) {
            if (!is_among(tag_of(route), "route bypassRoute")) continue;
            ways.emplace(attribute_of(route, "src"), attribute_of(route, "dst"));
            if (tag_of(route) == "route" && !is_among(attribute_of(route, "symmetrical"), "NO no"))
                ways.emplace(attribute_of(route, "dst"), attribute_of(route, "src"));
        }
        for (const std::string_view gateway : gateways) {
            std::vector<std::string> hosts;
            for (const pugi::xml_node host : zone.children("host")) {
                const std::string_view name = id_of(host);
                if (name != gateway && !(ways.contains({name, gateway}) && ways.contains({gateway, name})))
                    hosts.push_back(in_quotes(name));
            }
            if (hosts.empty()) continue;
            return warn(zone,
                        fmt::format("no route each way between the gateway {} and {}; as in SimGrid, that part of "
                                    "a message's way takes no time",
                                    in_quotes(gateway), join_first(hosts, 5)));
        }
    }

    void check_cluster_attributes(pugi::xml_node cluster) {
        const std::string_view topology = cluster.attribute("topology").as_string("FLAT");
        const bool has_bandwidth = is_above_zero(cluster, "bb_bw", Unit::bandwidth);
        const bool has_latency = is_above_zero(cluster, "bb_lat", Unit::seconds);
        if (topology == "FLAT" && has_latency && !has_bandwidth)
            refuse(cluster, "bb_lat makes a backbone, which has no bandwidth; add bb_bw, or remove bb_lat");
        if (topology != "FLAT" && (has_bandwidth || has_latency))
            warn(cluster,
                 fmt::format("as in SimGrid, a {} has no backbone, so bb_bw and bb_lat are not used", topology));
        if (topology == "FLAT" && !attribute_of(cluster, "topo_parameters").empty())
            warn(cluster, "topo_parameters is not used, because the topology is FLAT");
        if (attribute_of(cluster, "sharing_policy") == "FATPIPE")
            warn(cluster, R"(as in SimGrid, a <cluster> takes sharing_policy="FATPIPE" to mean "SHARED")");
    }

    const XmlDocument& document_;
    Inputs& inputs_;
    Problems& problems_;
    std::map<std::string_view, pugi::xml_node> gateways_;  ///< With the first route that goes through each
};

}  // namespace

void check_zones(const XmlDocument& document, Inputs& inputs, Problems& problems) {
    ZoneChecker(document, inputs, problems).check();
}

}  // namespace loadstone
