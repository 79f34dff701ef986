#include "sim/platform/xml_sizes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/platform/topology.hpp"
#include "sim/platform/xml_elements.hpp"

namespace loadstone {
namespace {

/// Something that SimGrid spends, summed over the platform.
class SizeLimit {
public:
    constexpr SizeLimit(double most, std::string_view what) : most_(most), what_(what) {}

    /// `attribute` is what asks for it.
    void add(double amount, std::string_view attribute, const SourceLocation& place, std::string_view remedy = "") {
        sum_ += amount;
        if (sum_ <= most_) return;
        throw InputError(place, fmt::format("{}: it takes the platform to {:.12g} {}; the limit is {:.12g}{}",
                                            attribute, sum_, what_, most_, remedy));
    }

private:
    double most_;
    std::string_view what_;
    double sum_ = 0;
};

/// About what SimGrid copies to each host of a `<cluster>` or `<cabinet>`, beyond what any host needs.
double copied_bytes(pugi::xml_node generator) {
    constexpr std::size_t copies_of_a_name = 8;  // In the host, its links and the tables of both
    constexpr std::size_t bytes_of_a_property = 100;
    std::size_t bytes =
        sizeof(double) * static_cast<std::size_t>(std::ranges::count(attribute_of(generator, "speed"), ','));
    for (const char* part : {"id", "prefix", "suffix"})
        bytes += copies_of_a_name * attribute_of(generator, part).size();
    for (const pugi::xml_node property : generator.children("prop"))
        bytes += bytes_of_a_property + id_of(property).size() + attribute_of(property, "value").size();
    return static_cast<double>(bytes);
}

class SizeChecker {
public:
    explicit SizeChecker(Inputs& inputs) : inputs_(inputs) {}

    void add_generator(pugi::xml_node generator, const SourceLocation& place) {
        const double listed = radical_size(generator);
        hosts_.add(listed, "radical", place);
        copies_.add(listed * copied_bytes(generator), "radical", place,
                    "; each host gets its own prefix, suffix, speeds and <prop>s");
        const std::string_view topology = generator.attribute("topology").as_string("FLAT");
        if (topology == "FLAT") return;
        const TopologySize size = topology_size(topology, attribute_of(generator, "topo_parameters"), place);
        const auto has = [&](const char* attribute) { return attribute_of(generator, attribute).empty() ? 0.0 : 1.0; };
        const double directions = has("sharing_policy") == 0 || is_duplex(generator) ? 2 : 1;
        links_.add(directions * size.cables + has("limiter_link") * (size.hosts + size.switches) +
                       has("loopback_bw") * size.hosts,
                   "topo_parameters", place);
        steps_.add(size.search_steps, "topo_parameters", place);
        if (listed == size.hosts) return;
        const std::string mismatch =
            fmt::format("radical lists {:.12g} hosts, and topo_parameters has places for {:.12g}", listed, size.hosts);
        if (listed < size.hosts) throw InputError(place, mismatch + "; make them equal");
        inputs_.warn(place, mismatch + "; as in SimGrid, the rest are left out");
    }

    void add_zone(pugi::xml_node zone, const SourceLocation& place) {
        double members = 0;
        double ends = 0;
        for (const pugi::xml_node child : zone.children()) {
            if (is_among(tag_of(child), "host router zone AS cluster")) ++members;
            if (is_among(tag_of(child), "host zone AS cluster")) ++ends;
        }
        constexpr std::string_view remedy = R"(; split the zone, or use a <cluster> or routing="Cluster")";
        const std::string_view routing = routing_of(zone);
        const std::string attribute = fmt::format(R"(routing="{}" among {} members)", routing, members);
        if (is_among(routing, "Full Floyd")) table_.add(members * members, attribute, place, remedy);
        if (routing.starts_with("Dijkstra")) table_.add(ends * members, attribute, place, remedy);
        if (routing == "Floyd") floyd_steps_.add(members * members * members, attribute, place, remedy);
    }

private:
    Inputs& inputs_;
    SizeLimit hosts_{1e6, "hosts"};
    SizeLimit copies_{1e9, "bytes of names and properties"};
    SizeLimit links_{1e6, "links in topologies"};
    SizeLimit steps_{5e7, "steps to wire and route its topologies"};
    SizeLimit table_{16384.0 * 16384, "entries in routing tables"};  // 2 GiB, and the largest generated hypercube
    SizeLimit floyd_steps_{4096.0 * 4096 * 4096, "steps to find its routes"};
};

}  // namespace

void check_sizes(const XmlDocument& document, Inputs& inputs) {
    SizeChecker checker(inputs);
    for (const pugi::xml_node element : document.elements()) {
        if (is_among(tag_of(element), "cluster cabinet")) checker.add_generator(element, document.place(element));
        if (is_zone(element)) checker.add_zone(element, document.place(element));
    }
}

}  // namespace loadstone
