"""Each model and key of <config> gives the time that SimGrid alone gives, or is refused by name."""

import json
import unittest

from platforms import PlatformTest, cluster, config, hosts, link, pair, route, wifi, zone

MODELS = ("network/model:CM02", "network/model:LV08", "network/model:SMPI", "network/model:IB", "host/model:ptask_L07")
THREE = ("a", "b", "c")
# The workers differ in speed, latency and bandwidth, and share the master's link.
STAR = zone(hosts("m", "a"), hosts("b", speed="3Gf"), hosts("c", speed="700Mf"), link("l", "2MBps"),
            link("la", latency="2ms"), link("lb", "300kBps"), link("lc", "5MBps", "9ms"),
            *(route("m", name, "l", f"l{name}") for name in THREE))
NO_LINKS = zone(hosts("m", "a"), hosts("b", speed="3Gf"), hosts("c", speed="700Mf"), routing="None")


def constant(seconds):
    return config("network/model:Constant", f"network/latency-factor:{seconds}")


class Models(PlatformTest):
    def test_shared_links(self):
        for model in MODELS + (("network/model:raw",) if self.is_simgrid_4() else ()):
            for sizes in ((2_000_000, 500_000), (300, 20_000), (0, 0)):
                self.assert_agrees(config(model) + STAR, workers=THREE, sizes=sizes)

    def test_profiles(self):
        self.write("speed", "0 0.5\n6.5 0.1\n")
        self.write("bandwidth", "1 3e5\n")
        self.write("latency", "5 0.3\n")
        for model in MODELS:
            self.assert_agrees(config(model) + pair({"speed_file": "speed"}, bandwidth_file="bandwidth",
                                                    latency_file="latency"))

    def test_a_link_that_may_fail_leaves_the_models_rates_alone(self):
        self.write("state", "999 0\n")
        for model in MODELS:
            xml = STAR.replace('id="l" bandwidth', 'id="l" state_file="state" bandwidth')
            self.assert_agrees(config(model, "network/TCP-gamma:4000") + xml, workers=THREE)

    def test_the_scenario_overrules_every_model(self):
        for model in (*MODELS, "network/model:Constant", "network/model:Vegas", "host/model:default"):
            self.assertAlmostEqual(self.time_of(config(model) + pair(), network="plain"), 2.001 + 1 + 0.501, msg=model)
        # SimGrid's calibrated model multiplies latency by 13.01.
        self.assertAlmostEqual(self.time_of(config("host/model:ptask_L07") + pair(), sizes=(0, 0), network="tcp"),
                               1 + 2 * 0.01301)

    def test_what_a_model_cannot_simulate_is_an_error_and_no_time(self):
        self.write("pause", "1 0\n2 1e6\n")
        shared = {"kind": "tasks", "count": 3, "shared_bytes": "1MB"}
        multicast = {"workload": shared, "strategies": [{"kind": "work-queue", "distribute": "multicast"}]}
        for setting in ("network/model:IB", "host/model:ptask_L07"):
            model = setting.split(":")[1]
            for xml, keys, what in ((pair(bandwidth_file="pause"), {}, "a link with no bandwidth"),
                                    (pair(), multicast, "a multicast")):
                done = self.call("run", self.scenario(config(setting) + xml, **keys), "--json", status=1)
                self.assertIn(f"the {model} model cannot simulate {what}", done.stdout)
        done = self.call("run", self.scenario(wifi(), **multicast), "--json", status=1)
        self.assertIn("a multicast cannot cross the Wi-Fi link", done.stdout)

    def test_a_strategy_is_told_the_latency_and_bandwidth_of_the_model(self):
        heard = self.folder / "start.json"
        listener = {"kind": "external", "command": ["sh", "-c", f"head -n 1 > '{heard}'"]}
        for xml, latency, bandwidth in (
                (constant(3) + NO_LINKS, 3, None), (wifi(), 0.001, 2e6),
                (config("network/model:LV08", "network/latency-factor:40") + pair(), 0.04, 1e6),
                (config("network/model:CM02", "network/latency-factor:2") + pair(), 0.002, 1e6)):
            # The run fails, because the listener never answers.
            self.call("run", self.scenario(xml, strategies=[listener]), "--allow-external", status=1)
            [worker] = json.loads(heard.read_text())["workers"]
            self.assertAlmostEqual(worker["latency"], latency)
            self.assertEqual(worker["bandwidth"], bandwidth)


class ConstantModel(PlatformTest):
    def test_each_message_takes_the_latency_factor(self):
        for seconds in (3, 0.1, 1e-4, 70):
            for sizes in ((1000, 1000), (0, 0), (7, 10**9)):
                # The slowest worker computes for 1 / 0.7 s.
                time = self.time_of(constant(seconds) + NO_LINKS, "m", THREE, sizes)
                self.assertAlmostEqual(time, 2 * seconds + 1 / 0.7, msg=f"{seconds} {sizes}")

    def test_it_agrees_with_simgrid(self):
        for settings in (constant(3), config("network/model:Constant")):
            for routing in ("None", "Full", "Cluster"):
                self.assert_agrees(settings + zone(hosts("m", "a"), routing=routing), sizes=(1000, 1000))

    def test_many_messages_under_way_and_load(self):
        # Each worker has a task of 2 s every 2 + 2 * 0.3 s.
        xml = constant(0.3) + zone(hosts("m", *THREE, speed_file="half"), routing="None")
        self.write("half", "0 0.5\n0.07 0.5\nPERIODICITY 0.11\n")
        self.assertAlmostEqual(self.time_of(xml, "m", THREE, workload={"kind": "tasks", "count": 30, "cost": "1Gf"},
                                            strategies=[{"kind": "work-queue", "prefetch": 0}]), 26)

    def test_refusals(self):
        self.assert_refused(constant(1) + pair(), 'p.xml:3: the Constant model has no links.*<link> "l"')
        self.assert_refused(constant(1) + cluster(), "the Constant model has no links.*<cluster>", None, None)
        self.assert_refused(constant(0) + NO_LINKS, "p.xml:3: under the Constant model, network/latency-factor")


class Settings(PlatformTest):
    def test_those_that_change_times(self):
        for model, setting in (
                ("LV08", "network/latency-factor:40"), ("LV08", "network/bandwidth-factor:0.5"),
                ("CM02", "network/weight-S:90000"), ("CM02", "network/TCP-gamma:4000"),
                ("LV08", "network/crosstraffic:no"),
                ("SMPI", "smpi/bw-factor:1000000:0.5;0:0.8"), ("SMPI", "smpi/lat-factor:1000000:50;0:9"),
                ("IB", "smpi/IB-penalty-factors:2;3;1.5"),
                ("CM02", "network/solver:fairbottleneck"), ("CM02", "bmf/max-iterations:2000"),
                ("CM02", "cpu/solver:fairbottleneck"), ("CM02", "cpu/solver:bmf"), ("CM02", "cpu/model:Cas01")):
            self.assert_agrees(config(f"network/model:{model}", setting) + STAR, workers=THREE)
        self.assert_agrees(config("host/model:ptask_L07", "host/solver:bmf", "bmf/precision:1e-11") + STAR,
                           workers=THREE)
        # SimGrid's two ways of updating let the flows that wait in at different times.
        self.assert_agrees(config("maxmin/concurrency-limit:1") + STAR, workers=THREE, optim="Lazy")
        self.assert_agrees(config("network/model:CM02", "host/model:default") + STAR, workers=THREE)
        self.assert_agrees(config("network/latency-factor:40") + STAR, workers=THREE, network="tcp")

    def test_those_that_are_not_used(self):
        unused = config("cpu/optim:Full", "cpu/maxmin-selective-update:no", "network/optim:Full",
                        "network/maxmin-selective-update:no", "host/model:compound", "disk/model:default",
                        "network/loopback-bw:1", "network/loopback-lat:9", "smpi/host-speed:1f", "plugin:host_energy",
                        "tracing:yes", "contexts/nthreads:4", "maxmin/precision:0.5", "surf/precision:0.5", "path:/")
        self.assertAlmostEqual(self.time_of(unused + pair()), 2.001 + 1 + 0.501)

    def test_refusals(self):
        for setting in ("network/model:Vegas", "network/model:cm02", "host/model:ptask", "cpu/model:TI",
                        "network/latency-factor:-1", "network/latency-factor:3s", "network/bandwidth-factor:0",
                        "network/bandwidth-factor:0,97", "network/TCP-gamma:4MB", "network/weight-S:-1",
                        "network/crosstraffic:maybe", "smpi/bw-factor:1e6:0.5", "smpi/lat-factor:a",
                        "smpi/IB-penalty-factors:1;2", "network/solver:bmf", "host/solver:maxmin",
                        "maxmin/concurrency-limit:0"):
            key = setting.split(":")[0]
            self.assert_refused(config(setting, "network/model:LV08") + pair(), f"p.xml:3: {key}: expected")
        self.assert_refused(config("network/model:ns-3") + pair(), "p.xml:3: .*ns-3 model")
        self.assert_refused(config("network/modle:CM02") + pair(), 'p.xml:3: .*rename it to "network/model"')
        self.assert_refused(config("host/model:ptask_L07") + wifi(), "p.xml:3: the ptask_L07 model has no WIFI links")


if __name__ == "__main__":
    unittest.main()
