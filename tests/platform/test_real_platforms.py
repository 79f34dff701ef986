"""Other people's platforms, which may not be copied into this project. They are looked for beside the checkout."""

import unittest

from harness import ROOT, ProgramTest, skip_file

INPUTS = ROOT.parent / "shared" / "inputs"
# A state profile turns off a host that holds work.
STALLING = {"small_platform_failures", "two_hosts_profiles", "two_hosts_platform_with_availability_included"}


def scenario_on(platform):
    return {"platform": str(platform), "workload": "raytrace", "strategies": ["work-queue"]}


class RealPlatforms(ProgramTest):
    def test_a_work_queue_runs_on_each(self):
        platforms = sorted((INPUTS / "platforms").rglob("*.xml"))
        self.assertTrue(platforms)
        for platform in platforms:
            with self.subTest(platform.name):
                [record] = self.records(scenario_on(platform))
                self.assertEqual(record["status"], "stalled" if platform.stem in STALLING else "ok")
                if record["status"] == "ok":
                    self.assertGreaterEqual(record["execution_time"], record["lower_bound"])

    def test_those_that_simgrid_misreads_or_aborts_on_are_refused(self):
        causes = {"2_clusters": "not a range", "version3": "simgrid_update_xml", "graphene": "TCP-gamma",
                  "dogbone": "no route", "unconnected_clusters": "no route"}
        for name, cause in causes.items():
            path = self.write("s.json", scenario_on(INPUTS / "platforms-refused" / f"{name}.xml"))
            self.assertRegex(self.call("check", path, status=2).stderr, f"{name}.xml.*{cause}")


if __name__ == "__main__":
    if not INPUTS.is_dir():
        skip_file(f"{INPUTS} is absent")
    unittest.main()
