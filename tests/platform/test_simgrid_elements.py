"""Each element and attribute of SimGrid's DTD that Loadstone takes gives the time that SimGrid alone gives."""

import unittest

from platforms import PlatformTest, cluster, element, hosts, link, pair, prop, route, wifi, zone

THREE = ("a", "b", "c")
NODES = ("n0", ("n1", "n2", "n5", "n7"))


def two_sites(*more, tag="zone", joined_by="zoneRoute", routing="Full"):
    near = zone(hosts("m", "c"), element("router", id="r"), link("k", "5MBps"), link("j", "3MBps"),
                route("m", "r", "k"), route("c", "r", "j"), route("m", "c", "k", "j"), name="near", tag=tag)
    far = zone(hosts("a", "b"), link("i", "2MBps"), route("a", "b", "i"), name="far", tag=tag)
    return zone(near, far, link("l", latency="5ms"), link("fast", "9MBps"),
                route("near", "far", "l", tag=joined_by, gw_src="r", gw_dst="a"), *more, tag=tag, routing=routing)


def inline_trace(kind, target, points, periodicity=-1):
    trace = element("trace", points, id="t", periodicity=periodicity)
    return trace + element("trace_connect", kind=kind, trace="t", element=target)


class Hosts(PlatformTest):
    def test_power_states_cores_disks_and_properties(self):
        disk = element("disk", prop("size", "1GB"), id="d", read_bw="1MBps", write_bw="1MBps")
        worker = element("host", disk, prop("watts", "9"), id="a", speed="1Gf,4Gf,0f", pstate=1, core=2)
        unused = element("random", id="r", min=0, max=1, mean=0, std_deviation=1)
        time = self.assert_agrees(unused + zone(hosts("m"), worker, link("l"), route("m", "a", "l")))
        self.assertAlmostEqual(time, 2.001 + 0.25 + 0.501)

    def test_a_host_with_no_speed_is_neither_master_nor_worker(self):
        xml = zone(hosts("a-disk", speed="0f"), hosts("b", "c"), link("l"), route("b", "c", "l"))
        self.assertAlmostEqual(self.assert_agrees(xml, "b", ["c"]), 2.001 + 1 + 0.501)
        for workers in (None, ["*"]):
            self.assertAlmostEqual(self.time_of(xml, None, workers), 2.001 + 1 + 0.501)
        self.assert_refused(xml, r'workers\[1\]: "a-disk" has a speed of 0', "b", ["c", "a-disk"])
        self.assert_refused(xml, 'master: "a-disk" has a speed of 0', "a-disk", ["c"])
        self.assert_refused(xml, "agent: this host has a speed of 0", "b", ["c"],
                            workload="requests", strategies=[{"kind": "central-agent", "agent": "a-disk"}])
        self.assert_refused(xml.replace("a-disk", "master"), '"master" has a speed of 0', None, None)
        self.assert_refused(cluster(speed="0f"), "no host has a speed above 0", None, None)


class Links(PlatformTest):
    def test_sharing_policies(self):
        for policy, use, back in (("SHARED", "l", "l"), ("FATPIPE", "l", "l"), ("SPLITDUPLEX", "l UP", "l DOWN"),
                                  ("FULLDUPLEX", "l_UP", "l_DOWN")):
            routes = [route("m", name, use, symmetrical="NO") + route(name, "m", back, symmetrical="no")
                      for name in ("a", "b")]
            xml = zone(hosts("m", "a"), hosts("b", speed="9Gf"), link("l", sharing_policy=policy), *routes)
            for network in (None, "tcp"):
                self.assert_agrees(xml, workers=("a", "b"), sizes=(2_000_000, 3_000_000), network=network)

    def test_wifi_stations_share_the_first_rate(self):
        # The air carries 2 MB/s, and the wire beyond it has 1 ms.
        self.assertAlmostEqual(self.assert_agrees(wifi(), workers=("a", "b")), 2.001 + 1 + 0.501)
        self.assert_agrees(wifi(), workers=("a", "b"), network="tcp")
        self.assert_agrees(wifi(sharing_policy=None, bandwidth="2MBps"), workers=("a", "b"))
        # From one station to another, a message is on the air twice.
        self.assertAlmostEqual(self.assert_agrees(wifi(), "a", ["b"]), 2 + 1 + 0.5)
        self.assert_agrees(wifi(), "a", ["b", "m"], network="tcp")
        cell = zone(prop("access_point", "m"), hosts("m", "a"), link("air", "2MBps", "0s"), routing="Wifi")
        self.assertAlmostEqual(self.assert_agrees(cell), 1 + 1 + 0.25)

    def test_a_wifi_link_can_fail_but_not_change(self):
        for outage, status in ((9, "ok"), (0.5, "stalled")):
            self.write("state", f"{outage} 0\n")
            [record] = self.records(self.scenario(wifi(state_file="state")))
            self.assertEqual(record["status"], status)
        self.write("profile", "1 1000\n")
        for attribute in ("bandwidth_file", "latency_file"):
            self.assert_refused(wifi(**{attribute: "profile"}), 'p.xml:3: "air" is a Wi-Fi link')
        self.assert_refused(wifi(), r'load\[0\].links: "air" is a Wi-Fi link',
                            load=[{"kind": "autocorrelated", "links": "*"}])


class Zones(PlatformTest):
    def test_routings_that_find_a_path(self):
        inside = (hosts("m", *THREE), element("router", id="r"), link("k", "3MBps"), link("l", latency="3ms"),
                  link("i", "2MBps"), link("j"), route("m", "r", "k"), route("r", "a", "l"), route("r", "b", "i"),
                  route("b", "c", "j"))
        for routing in ("Floyd", "Dijkstra", "DijkstraCache", "floyd"):
            self.assert_agrees(zone(*inside, routing=routing), workers=THREE)

    def test_zones_within_zones(self):
        for routing in ("Full", "Floyd", "Dijkstra"):
            self.assert_agrees(two_sites(routing=routing), workers=THREE)
        self.assert_agrees(two_sites(tag="AS", joined_by="ASroute"), workers=THREE)

    def test_bypasses(self):
        for tag in ("bypassZoneRoute", "bypassASroute"):
            self.assert_agrees(two_sites(route("near", "far", "fast", tag=tag, gw_src="m", gw_dst="a")), workers=THREE)
        xml = zone(hosts("m", "a"), link("l"), link("fast", "4MBps"), route("m", "a", "l"),
                   route("m", "a", "fast", tag="bypassRoute"))
        self.assertAlmostEqual(self.assert_agrees(xml), 0.501 + 1 + 0.501)

    def test_a_cluster_zone(self):
        inside = (hosts("m", "a"), link("l", sharing_policy="SPLITDUPLEX"), link("k", "3MBps"),
                  element("host_link", id="a", up="l_UP", down="l_DOWN"),
                  element("host_link", id="m", up="k", down="k"), cluster(tag="cabinet"))
        for backbone in ("", element("backbone", id="bb", bandwidth="2MBps", latency="4ms")):
            self.assert_agrees(zone(*inside, backbone, routing="Cluster"), workers=("a", "n0", "n7"))

    def test_vivaldi(self):
        peers = [element("peer", id=name, speed="1Gf", bw_in="1MBps", bw_out="3MBps", coordinates=place, lat="0s")
                 for name, place in (("m", "0 0 1"), ("a", "30 40 2"), ("b", "-6 8 0"))]
        self.assert_agrees(zone(*peers, routing="Vivaldi"), workers=("a", "b"))
        # The distance is 50 ms and the heights are 3 ms; hosts, unlike peers, have no links.
        bare = zone(hosts("m", coordinates="0 0 1"), hosts("a", coordinates="30 40 2"), routing="Vivaldi")
        self.assertAlmostEqual(self.assert_agrees(bare), 1 + 2 * 0.053)
        self.assertAlmostEqual(self.time_of(bare.replace("30 40 2", " 30  40 2")), 1 + 2 * 0.053)


class Clusters(PlatformTest):
    def test_flat(self):
        for attributes in ({}, {"sharing_policy": "SHARED"}, {"sharing_policy": "FATPIPE"}, {"limiter_link": "700kBps"},
                           {"bb_bw": "600kBps", "bb_lat": "2ms"}, {"bb_bw": "200kBps", "bb_sharing_policy": "FATPIPE"},
                           {"loopback_bw": "1kBps", "loopback_lat": "1s", "radical": "0-2,5,7", "speed": "2Gf,1Gf"}):
            self.assert_agrees(cluster(prop("watts", "9"), **attributes), *NODES)

    def test_topologies(self):
        for topology, parameters in (("TORUS", "4,2"), ("FAT_TREE", "2;4,2;1,2;1,2"), ("DRAGONFLY", "2,2;1,1;2,1;2")):
            for more in ({}, {"sharing_policy": "SHARED", "limiter_link": "700kBps", "loopback_bw": "1kBps"}):
                self.assert_agrees(zone(cluster(topology=topology, topo_parameters=parameters, **more)), *NODES)

    def test_joined_by_their_routers_or_hosts(self):
        for gateway in ("left_router", "n3"):
            xml = zone(cluster(router_id="left_router"), cluster(id="d", prefix="x-", suffix=".org"),
                       link("l", "500kBps"),
                       route("c", "d", "l", tag="zoneRoute", gw_src=gateway, gw_dst="x-d_router.org"))
            self.assert_agrees(xml, "n0", ("n1", "x-4.org"))


class Profiles(PlatformTest):
    def test_ways_to_repeat(self):
        points = "0 0.1\n3 0.05\n4 0.2\n"
        for text in (points, points + "PERIODICITY 5", points + "LOOPAFTER 0.5", "PERIODICITY 0\n" + points,
                     "PERIODICITY -1\n" + points, "PERIODICITY -1\nLOOPAFTER 2\n" + points,
                     "1 0.1\n2 0.05\nPERIODICITY 3", "STOCHASTIC LOOP\nDET 1 DET 0.1\nDET 2 DET 0.3\n"):
            self.write("speed", text)
            with self.subTest(text):
                self.assert_agrees(pair({"speed_file": "speed"}))
        self.assert_agrees(pair({"availability_file": "speed"}))

    def test_a_negative_periodicity_is_told_of(self):
        self.write("speed", "PERIODICITY -1\n0 0.5\n1 0.25\n")
        self.assert_warns(pair({"speed_file": "speed"}), "speed: .*negative PERIODICITY repeats")
        # It cannot repeat in no time, where SimGrid hangs.
        self.write("speed", "PERIODICITY -1\n0 0.5\n")
        self.assertAlmostEqual(self.time_of(pair({"speed_file": "speed"})), 2.001 + 2 + 0.501)

    def test_inline_traces_of_hosts(self):
        for periodicity in (-1, 0, 4):
            self.assert_agrees(pair() + inline_trace("SPEED", "a", "0 0.1\n3 0.2", periodicity))
        self.assert_agrees(pair() + inline_trace("HOST_AVAIL", "a", "0 1\n99 0"))

    def test_the_file_of_a_trace_or_a_peer(self):
        self.write("speed", "0 0.1\n3 0.2\nPERIODICITY 4\n")
        trace = element("trace", id="t", file="speed", periodicity=0)
        self.assert_agrees(pair() + trace + element("trace_connect", kind="SPEED", trace="t", element="a"))
        peers = [element("peer", id=name, speed="1Gf", bw_in="1MBps", bw_out="1MBps", coordinates="0 0 1", lat="0s",
                         speed_file=file) for name, file in (("m", None), ("a", "speed"))]
        self.assert_agrees(zone(*peers, routing="Vivaldi"))

    def test_inline_traces_of_links(self):
        # SimGrid alone aborts on these. By 1.001 s, half of the input has gone.
        self.assertAlmostEqual(self.time_of(pair() + inline_trace("BANDWIDTH", "l", "1.001 2e5")), 6.001 + 1 + 2.501)
        self.assertAlmostEqual(self.time_of(pair() + inline_trace("LATENCY", "l", "2.5 0.3")), 2.001 + 1 + 0.8)
        [record] = self.records(self.scenario(pair() + inline_trace("LINK_AVAIL", "l", "1 0")))
        self.assertEqual(record["status"], "stalled")

    def test_files_of_links(self):
        self.write("bandwidth", "1 2e5\n")
        self.write("latency", "2.5 0.3\n")
        self.write("state", "99 0\n")
        for network in (None, "tcp"):
            self.assert_agrees(pair(bandwidth_file="bandwidth", latency_file="latency", state_file="state"),
                               network=network)


if __name__ == "__main__":
    unittest.main()
