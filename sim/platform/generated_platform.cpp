#include <fmt/core.h>

#include <bit>

#include "sim/platform/platform_setting.hpp"

namespace loadstone {
namespace {

struct NamedSpeed {
    std::string name;
    double speed;
};

std::vector<NamedSpeed> generated_hosts(const Value& settings) {
    const std::vector<Value> speeds = settings["speed"].one_or_many();
    std::vector<NamedSpeed> hosts;
    if (const Value* master = settings.find("master_speed")) {
        hosts.push_back({"master", (master->present() ? *master : speeds.front()).number()});
    }
    for (std::size_t i = 0; i < settings["workers"].count(); ++i) {
        hosts.push_back({fmt::format("worker-{}", i), speeds[i % speeds.size()].number()});
    }
    return hosts;
}

std::string host_element(const NamedSpeed& host) {
    return fmt::format(R"(<host id="{}" speed="{}f"/>)", host.name, host.speed);
}

std::string link_element(const std::string& name, std::string_view sharing, const Value& settings) {
    return fmt::format(R"(<link id="{}" bandwidth="{}Bps" latency="{}s" sharing_policy="{}"/>)", name,
                       settings["bandwidth"].number(), settings["latency"].number(), sharing);
}

std::string platform_element(std::string_view routing, const std::string& content) {
    return fmt::format(R"(<platform version="4.1"><zone id="cluster" routing="{}">{}</zone></platform>)", routing,
                       content);
}

std::string switch_xml(const Value& settings) {
    std::string xml;
    for (const NamedSpeed& host : generated_hosts(settings)) {
        xml += host_element(host) + link_element("link-" + host.name, "SPLITDUPLEX", settings);
        xml += fmt::format(R"(<host_link id="{0}" up="link-{0}_UP" down="link-{0}_DOWN"/>)", host.name);
    }
    return platform_element("Cluster", xml);
}

std::string bus_xml(const Value& settings) {
    // A route that names a link twice crosses it once.
    std::string xml = link_element("bus", "SHARED", settings);
    for (const NamedSpeed& host : generated_hosts(settings)) {
        xml += host_element(host) + fmt::format(R"(<host_link id="{}" up="bus" down="bus"/>)", host.name);
    }
    return platform_element("Cluster", xml);
}

std::string hypercube_xml(const Value& settings) {
    const std::vector<NamedSpeed> hosts = generated_hosts(settings);
    if (!std::has_single_bit(hosts.size())) {
        settings["workers"].reject(
            fmt::format(R"(a hypercube has a power of two hosts; use {}, and "worker_count" for fewer workers)",
                        std::bit_ceil(hosts.size())));
    }
    std::string xml;
    std::string routes;
    for (std::size_t host = 0; host < hosts.size(); ++host) {
        xml += host_element(hosts[host]);
        for (std::size_t bit = 1; bit < hosts.size(); bit *= 2) {
            const std::size_t neighbour = host ^ bit;
            const std::string link = fmt::format("link-{}-{}", std::min(host, neighbour), std::max(host, neighbour));
            if (host < neighbour) xml += link_element(link, "SPLITDUPLEX", settings);
            routes +=
                fmt::format(R"(<route src="{}" dst="{}" symmetrical="NO"><link_ctn id="{}" direction="{}"/></route>)",
                            hosts[host].name, hosts[neighbour].name, link, host < neighbour ? "UP" : "DOWN");
        }
    }
    return platform_element("DijkstraCache", xml + routes);
}

}  // namespace

const PlatformKinds& platform_kinds() {
    using namespace shape;
    static const Parameter workers{"workers", whole(1, 1e6), "8", "How many hosts there are beside the master."};
    static const Parameter master_speed{"master_speed", positive(Unit::flops), no_default,
                                        "The master's speed. By default the first speed."};
    static const PlatformKinds kinds(
        "platform",
        {{{"switch",
           "Hosts master, worker-0, … each with a full-duplex link (link-master, link-worker-0, …). A route crosses "
           "two.",
           {workers, master_speed}},
          switch_xml},
         {{"bus", "Hosts master, worker-0, … that all share one half-duplex link, named bus.", {workers, master_speed}},
          bus_xml},
         {{"hypercube",
           "Hosts worker-0, … with a full-duplex link (link-0-1, …) between two whose numbers differ in one bit. A "
           "route is a shortest path. There is no host named master.",
           {{"workers", whole(1, 16384), "8", "How many hosts there are: a power of two."}}},
          hypercube_xml}},
        {{"speed", one_or_list(positive(Unit::flops)), R"("1Gf")",
          "Flops a second; a list is cycled over the workers."},
         {"bandwidth", positive(Unit::bandwidth), R"("1Gbps")", "Of each link."},
         {"latency", amount(Unit::seconds), R"("50us")", "Of each link."}});
    return kinds;
}

}  // namespace loadstone
