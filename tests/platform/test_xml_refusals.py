"""What SimGrid would refuse in its parser's words, drop in silence or build for ever is told of by name."""

import resource
import unittest

from harness import SANITIZED
from platforms import PlatformTest, cluster, element, hosts, link, pair, prop, route, wifi, zone

PAIR = (hosts("m", "a"), link("l"), route("m", "a", "l"))
SITES = (zone(hosts("m"), name="x"), zone(hosts("a"), name="y"), link("l"))
PEER = element("peer", id="p", speed="1Gf", bw_in="1MBps", bw_out="1MBps", coordinates="0 0 0")
BACKBONE = element("backbone", id="bb", bandwidth="1MBps", latency="0s")


def host_link(host, name="l"):
    return element("host_link", id=host, up=name, down=name)


def zone_route(src="x", dst="y", gw_src="m", gw_dst="a"):
    return route(src, dst, "l", tag="zoneRoute", gw_src=gw_src, gw_dst=gw_dst)


class Refusals(PlatformTest):
    def assert_all_refused(self, *cases):
        for xml, message in cases:
            self.assert_refused(xml, "p.xml:3: " + message)

    def test_elements_and_attributes(self):
        self.assert_all_refused(
            (zone(element("hots", id="a")), 'a platform has no element "hots"; did you mean "host"'),
            (zone(*SITES, zone_route().replace("zoneRoute", "ZoneRoute")), "<ZoneRoute> is written <zoneRoute>"),
            (element("include", file="more.xml"), "SimGrid no longer reads <include>"),
            (zone(element("storage_type", id="s", size=1)), "SimGrid no longer reads <storage_type>"),
            (pair() + element("actor", host="a", function="f"), "<actor> belongs to a deployment"),
            (zone(element("host", id="a")), '<host> "a" lacks the attribute speed'),
            (zone(element("router", id="r", speed="1Gf")), '<router> has no attribute "speed"'),
            (zone('<host id="a" speed="1Gf" speed="2Gf"/>'), '<host> "a" has speed twice'),
            (zone(hosts("a", speed="")), 'speed of "a"'),
            (zone(hosts("a", core="1e3")), "core: expected a whole number"),
            (zone(hosts("a", coordinates="1 2")), "coordinates: expected three numbers"),
            (zone(element("host", element("disk", read_bw="fast", write_bw=1), id="a", speed="1Gf")), "read_bw of"),
            (zone(*PAIR, routing="Flyod"), 'routing cannot be "Flyod"'),
            (cluster(sharing_policy="WIFI"), 'sharing_policy cannot be "WIFI"'),
            (pair() + '</platform><platform version="4.1">', "<platform> follows the end of the platform"))

    def test_places_and_order(self):
        self.assert_all_refused(
            (zone(hosts("m"), zone(hosts("a"), name="in")),
             '<zone> "in" stands beside <host> "m".*wrap the hosts in a zone'),
            (zone(cluster(), hosts("m")), '<host> "m" stands beside <cluster> "c".*wrap the hosts in a zone'),
            (zone(*SITES, element("router", id="r")), '<router> "r" stands beside'),
            (zone(link("k"), *SITES), '<zone> "x" follows <link> "k".*move the link below it'),
            (zone(link("k"), *SITES, tag="AS"), '<zone> "x" follows <link> "k".*move the link below it'),
            (zone(*SITES, route("m", "a", "l")), "<route> cannot stand beside .*zones with <zoneRoute>"),
            (zone(*PAIR, link("k")), '<link> "k" must come before the <route> on line 3'),
            (zone(hosts("m"), prop("a", 1)), '<prop> "a" must come before the <host>'),
            (pair() + element("config"), "<config> must come before the <zone>"),
            (cluster() + cluster(id="d", prefix="x"), '<cluster> "d" stands beside .*put a <zone> around both'),
            (hosts("m"), '<host> "m" cannot stand in <platform>; it belongs in <zone>'),
            (PEER, "a <peer> belongs in"), (cluster(tag="cabinet"), "a <cabinet> belongs in"))

    def test_an_empty_platform(self):
        self.assert_refused("", "p.xml:2: the platform has no hosts")
        self.assert_refused(zone(), "p.xml: the platform has no hosts")

    def test_names_and_routes(self):
        self.assert_all_refused(
            (zone(hosts("a", "a")), '<host> "a" has the id of the <host> on line 3'),
            (cluster(radical="0-7,3"), 'radical: it makes a second host "n3"'),
            (zone(cluster(), cluster(id="d", radical="9,7-8")), 'radical: it makes a second host "n7"'),
            (zone(link("l"), *PAIR), '<link> "l" has the id of the <link>'),
            (zone(*PAIR, route("m", "aa", "l")), 'dst: there is no host or router "aa"; did you mean "a"'),
            (zone(*PAIR, route("a", "m", "l")), 'line 3 already gives a route from "a" to "m"'),
            (zone(*PAIR[:2], route("m", "a")), "<route> has no link"),
            (zone(*PAIR[:2], route("m", "a", "l UP")), 'the link "l" is not SPLITDUPLEX'),
            (zone(*PAIR[:2], route("m", "a", "l_UP")), 'there is no link "l_UP"'),
            (zone(*SITES, zone_route(dst="w")), 'dst: there is no zone "w"'),
            (zone(*SITES, zone_route(gw_dst="m")), 'gw_dst: "m" is not in the zone "y"'),
            (zone(cluster(), *SITES, zone_route(src="c", gw_src="n8")), 'gw_src: there is no host or router "n8"'),
            (zone(SITES[0], zone(hosts("a"), link("l"), route("m", "a", "l"), name="y")), 'src: "m" is not directly'),
            (zone(hosts("m"), link("l"), host_link("m", "k"), routing="Cluster"), 'there is no link "k"'),
            (zone(hosts("m"), link("l"), host_link("m"), host_link("m"), routing="Cluster"), '<host_link> "m" has'),
            (zone(hosts("m"), link("l", sharing_policy="SPLITDUPLEX"), host_link("m"), routing="Cluster"),
             'the link "l" is SPLITDUPLEX; write up="l_UP"'))

    def test_what_does_not_go_with_a_routing(self):
        self.assert_all_refused(
            *((zone(*PAIR, routing=each), f'a zone with routing="{each}" takes no <route>')
              for each in ("Cluster", "Vivaldi", "None")),
            (zone(*PAIR[:2], host_link("m"), routing="Vivaldi"), '<host_link> "m" works only in .*"Cluster"'),
            (zone(BACKBONE, *PAIR), '<backbone> "bb" works only in'),
            (zone(cluster(tag="cabinet"), *PAIR), '<cabinet> "c" works only in'),
            (zone(PEER), '<peer> "p" works only in .*"Vivaldi"'),
            (zone(BACKBONE, BACKBONE.replace("bb", "cc"), routing="Cluster"), "a zone has one <backbone> at most"),
            (cluster(bb_lat="1ms"), "bb_lat makes a backbone, which has no bandwidth"),
            (pair(sharing_policy="WIFI"), '<link> "l" is WIFI, which works only in .*"Wifi"'),
            (wifi(latency="1ms"), "SimGrid's WIFI links have no latency"),
            (wifi(link("more")), "a Wifi zone has one <link>"),
            (wifi(access_point=None), 'the gateway of the Wifi zone "cell" must be its access point'),
            (wifi(access_point="pa"), 'access_point: the Wifi zone has no host or router "pa"'),
            (zone(hosts("m", "a"), routing="Wifi"), "a Wifi zone needs a <link"))

    def test_a_host_in_use_needs_what_its_routing_asks_for(self):
        xml = zone(hosts("m", "a"), "\n", hosts("b"), link("k", "9MBps"), link("l"), host_link("m", "k"),
                   host_link("a"), routing="cluster")
        self.assertAlmostEqual(self.time_of(xml), 2.002 + 1 + 0.502)
        for roles in (("m", ["b"]), ("b", ["a"]), ("m", None)):
            self.assert_refused(xml, 'p.xml:4: "b" has no <host_link>', *roles)
        self.assert_refused(zone(hosts("m", coordinates="0 0 1"), hosts("a"), routing="Vivaldi"),
                            'p.xml:3: "a" has no coordinates')
        self.assert_agrees(zone(SITES[0].replace("Full", "Cluster"), *SITES[1:], zone_route()))

    def test_a_search_for_a_route_ends(self):
        for routing in ("Dijkstra", "Floyd"):
            xml = zone(*PAIR[:2], hosts("b", "c"), PAIR[2], route("b", "c", "l"), routing=routing)
            self.assert_refused(xml, 'no route between "m" and "b"', "m", ["b"])

    def test_what_simgrid_leaves_out_gets_a_warning(self):
        torus = {"topology": "TORUS", "topo_parameters": "2,4"}
        for xml, message in (
                (cluster(**torus | {"radical": "0-9"}), "radical lists 10 hosts, and topo_parameters has places for 8"),
                (cluster(**torus, bb_bw="1MBps"), "a TORUS has no backbone"),
                (cluster(topo_parameters="2,4"), "topo_parameters is not used"),
                (cluster(sharing_policy="FATPIPE"), '"FATPIPE" to mean "SHARED"'),
                (zone(PEER, PEER.replace('id="p"', 'id="q" lat="1ms"'), routing="Vivaldi"),
                 "lat of a <peer> is not used"),
                (zone(SITES[0], zone(hosts("a"), element("router", id="r"), name="y"), link("l"),
                      zone_route(gw_dst="r")), 'no route each way between the gateway "r" and "a"')):
            self.assert_warns(xml, f"p.xml:3: .*{message}", None, None)


class Sizes(PlatformTest):
    def call(self, *arguments, **options):
        def limit():
            resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
            resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        return super().call(*arguments, preexec_fn=None if SANITIZED else limit, **options)

    def test_topologies(self):
        links, steps = "links in topologies; the limit is 1000000", "steps .*; the limit is 50000000"
        for topology, parameters, radical, message in (
                # 8 * 10^4 cables above the hosts, and 2 * 10^4 * 10^4 above the switches, of two links each.
                ("FAT_TREE", "2;4,2;10000,10000;1,1", "0-7", f"400160000 {links}"),
                ("FAT_TREE", "1;8;1;99999999", "0-7", links), ("FAT_TREE", "2;2,50000;1,1;1,1", "0-99999", steps),
                ("FAT_TREE", "40" + 3 * (";" + ",".join("1" * 40)), "0", "limit of 32 levels"),
                ("TORUS", "100,100,100", "1-1000000", f"6000000 {links}"), ("TORUS", "65536,65536", "0-7", links),
                ("TORUS", "100000", "1-100000", f"5000000000 {steps}"), ("TORUS", "4294967304", "0-7", "nine digits"),
                ("DRAGONFLY", "1,1;1,1;5000,1;1", "1-5000", links), ("DRAGONFLY", "1,1;5000,1;1,1;1", "1-5000", links),
                ("DRAGONFLY", "4,1;1,1;2,1;1", "0-7", "more groups than routers"),
                ("TORUS", "8,1,1", "0-7", "more than one side of 1"),
                *(("TORUS", each, "0-7", "is not a torus's sides")
                  for each in ("", "2x4", "-2,-4", "0,8", "2.5,4", "2;4")),
                ("FAT_TREE", "2;4,2;1;1,1", "0-7", "is not a fat tree's"),
                ("DRAGONFLY", "2;2;2;1", "0-7", "is not a dragonfly's")):
            self.assert_refused(cluster(topology=topology, topo_parameters=parameters, radical=radical),
                                f"p.xml:3: topo_parameters: .*{message}")
        self.assert_refused(cluster(topology="TORUS", topo_parameters="3,3"), "radical lists 8 hosts, .* places for 9")

    def test_the_limits_are_of_the_whole_platform(self):
        toruses = [cluster(id=i, prefix=f"{i}-", radical="1-64000", topology="TORUS", topo_parameters="40,40,40")
                   for i in range(3)]
        self.assert_refused(zone(*toruses), "topo_parameters: it takes the platform to 1152000 links")

    def test_radicals(self):
        self.assert_refused(zone(cluster(tag="cabinet", radical="0-1000000"), routing="Cluster"),
                            "p.xml:3: radical: it takes the platform to 1000001 hosts; the limit is 1000000")
        for xml in (cluster(prop("note", "x" * 50_000), radical="1-100000"),
                    cluster(prefix="x" * 9000, radical="1-100000")):
            self.assert_refused(xml, "p.xml:3: radical: .* bytes of names and properties; the limit is")

    def test_routing_tables(self):
        for routing, count, message in (("Full", 17_000, "entries"), ("DijkstraCache", 17_000, "entries"),
                                        ("Floyd", 5000, "steps")):
            self.assert_refused(zone(hosts(*range(count)), routing=routing),
                                f'p.xml:3: routing="{routing}" among {count} members: .*{message}.*the limit is')


if __name__ == "__main__":
    unittest.main()
