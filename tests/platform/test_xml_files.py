"""Platform files that SimGrid refuses, aborts on or misreads."""

import unittest

from harness import ProgramTest

ONE_TASK = {"platform": "site/p.xml", "workload": {"kind": "tasks", "costs": [1e9]}, "strategies": ["static"]}


class XmlFiles(ProgramTest):
    def scenario(self, of_worker='speed="1Gf"', before="", version="4.1"):
        self.write("site/p.xml", f"""<platform version="{version}">{before}<zone id="z" routing="Full">
            <host id="the master" speed="1Gf"/><host id="a worker" {of_worker}/><link id="l" bandwidth="1MBps"/>
            <route src="the master" dst="a worker"><link_ctn id="l"/></route></zone></platform>""")
        return self.write("s.json", ONE_TASK)

    def assert_refused(self, scenario, message):
        for command in ("check", "run"):
            self.assertRegex(self.call(command, scenario, status=2).stderr, message)

    def test_a_profile_is_beside_the_xml_or_absolute(self):
        self.write("speed.txt", "0 0.25\n")
        self.write("site/speed.txt", "0 0.5\n")
        for path, seconds in (("speed.txt", 2), (self.folder / "speed.txt", 4)):
            [record] = self.records(self.scenario(f'speed="1Gf" speed_file="{path}"'))
            self.assertAlmostEqual(record["execution_time"], seconds)

    def test_every_command_warns_of_a_speed_with_no_unit(self):
        scenario = self.scenario('speed="3"')
        for command in (["check", scenario], ["run", scenario], ["platform", "site/p.xml"]):
            self.assertIn("p.xml:2: speed has no unit", self.call(*command).stderr)

    def test_faulty_profiles(self):
        scenario = self.scenario('speed="1Gf" speed_file="speed.txt"')
        self.assert_refused(scenario, "p.xml:2: cannot read")
        for text, message in (("5 1\n2 1\n", "speed.txt:2: .*sort the lines"), ("0 0,5\n", "speed.txt:1: .*comma")):
            self.write("site/speed.txt", text)
            self.assert_refused(scenario, message)

    def test_old_files(self):
        self.assert_refused(self.scenario(version="3"), "p.xml:1: .*simgrid_update_xml")
        setting = '<config>\n<prop id="network/TCP_gamma" value="1"/></config>'
        self.assert_refused(self.scenario(before=setting), 'p.xml:2: .*"network/TCP_gamma"; rename it')

    def test_a_cluster_with_a_topology_needs_no_zone_around_it(self):
        # 1 MB goes at 1 MB/s with no latency, and the task takes 1 s.
        scenario = ONE_TASK | {"workload": ONE_TASK["workload"] | {"input_bytes": "1MB"}, "worker_count": 1}
        for topology, parameters in (("TORUS", "2,2"), ("FAT_TREE", "1;4;1;1"), ("DRAGONFLY", "1,1;1,1;2,1;2")):
            for ending in ("/>", '><prop id="memory" value="1GB"/></cluster>'):
                self.write("site/p.xml", f"""<platform version="4.1"><cluster id="c" prefix="n" suffix="" radical="0-3"
                    speed="1Gf" bw="1MBps" lat="0s" topology="{topology}" topo_parameters="{parameters}"{ending}
                    </platform>""")
                [record] = self.records(self.write("s.json", scenario))
                self.assertAlmostEqual(record["execution_time"], 2, msg=topology)

    def test_radicals(self):
        for radical in ("0\u22123", "0\u20133", "0..3", "3-0", "0-3;5", "a", "", "1-", "0-1-2"):
            cluster = f'<cluster id="c" prefix="n" suffix="" radical="{radical}" speed="1Gf" bw="1MBps" lat="0s"/>'
            self.write("site/p.xml", f'<platform version="4.1">\n{cluster}</platform>')
            self.assert_refused(self.write("s.json", ONE_TASK), "p.xml:2: radical: .* is not a range")


if __name__ == "__main__":
    unittest.main()
