#include "sim/platform/zones.hpp"

#include <fmt/core.h>

#include <set>

#include "sim/base/text.hpp"
#include "sim/platform/xml_document.hpp"
#include "sim/platform/xml_elements.hpp"

namespace loadstone {
namespace {

/// Searching the text spares most platforms a second parsing. Each tag and routing has one spelling there.
std::size_t occurrences(std::string_view text, const Platform& platform) {
    std::size_t count = 0;
    for (std::size_t at = 0; (at = platform.engine_xml.find(text, at)) != std::string::npos; at += text.size()) ++count;
    return count;
}

/// A host that is alone in its zone reaches the others by the zone's own routes.
bool is_alone(pugi::xml_node host) {
    const auto is_another_member = [host](pugi::xml_node other) {
        return other != host && is_among(tag_of(other), "host peer router cabinet");
    };
    return host.parent().find_child(is_another_member).empty();
}

}  // namespace

std::vector<WifiZone> wifi_zones(const Platform& platform) {
    if (occurrences(R"(routing="Wifi")", platform) == 0) return {};
    const XmlDocument document(platform.engine_xml, platform.name);
    std::vector<WifiZone> zones;
    for (const pugi::xml_node element : document.elements()) {
        const pugi::xml_node link = element.child("link");
        if (link.empty() || routing_of(element) != "Wifi") continue;
        const std::string_view rate = split(attribute_of(link, "bandwidth"), ',').front();
        zones.push_back({std::string(id_of(link)), parse_quantity(rate, Unit::bandwidth).value(), {}});
        for (const pugi::xml_node host : element.children("host")) zones.back().hosts.emplace_back(id_of(host));
    }
    return zones;
}

std::map<std::string, Problem> unconnected_hosts(const Platform& platform) {
    const bool may_lack_links = occurrences(R"(routing="Cluster")", platform) > 0 &&
                                occurrences("<host ", platform) > occurrences("<host_link ", platform);
    if (!may_lack_links && occurrences(R"(routing="Vivaldi")", platform) == 0) return {};
    const XmlDocument document(platform.engine_xml, platform.name);
    const std::vector<pugi::xml_node> elements = document.elements();
    std::set<std::string_view> linked;
    for (const pugi::xml_node element : elements) {
        if (tag_of(element) == "host_link") linked.insert(id_of(element));
    }
    std::map<std::string, Problem> hosts;
    for (const pugi::xml_node host : elements) {
        if (!is_among(tag_of(host), "host peer")) continue;
        const std::string_view routing = routing_of(host.parent());
        const bool lacks_link = routing == "Cluster" && !linked.contains(id_of(host));
        const bool lacks_place = routing == "Vivaldi" && attribute_of(host, "coordinates").empty();
        if (!(lacks_link || lacks_place) || is_alone(host)) continue;
        hosts[std::string(id_of(host))] = {
            document.place(host),
            fmt::format(R"({} has no {}, which a host of a {} zone needs; add {}, or leave the host out of "workers")",
                        in_quotes(id_of(host)), lacks_link ? "<host_link>" : "coordinates", routing,
                        lacks_link ? "one" : "them")};
    }
    return hosts;
}

}  // namespace loadstone
