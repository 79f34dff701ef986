"""Input past a limit is refused with its key, and large real input is not."""

import resource
import unittest

from harness import SMALL, ProgramTest

MILLIONS = {"from": 1, "to": 9e6, "step": 1}


class Limits(ProgramTest):
    def check(self, status, **keys):
        return self.call("check", self.write("s.json", SMALL | keys), status=status)

    def test_counts(self):
        cases = {"workload.count": {"workload": {"kind": "tasks", "count": 1e8}},
                 "platform.workers": {"platform": {"kind": "switch", "workers": 1e7}},
                 "sweep.start": {"sweep": {"seed": MILLIONS, "start": MILLIONS}},
                 "trials": {"sweep": {"seed": MILLIONS}, "trials": 100}}
        for key, keys in cases.items():
            self.assertRegex(self.check(2, **keys).stderr, f"s.json: {key}: .*(limit|from 1 to)")

    def test_a_vast_range_is_counted_in_few_digits(self):
        refusal = self.check(2, sweep={"start": {"from": 0, "to": 1, "step": 1e-300}})
        self.assertIn("the range has 1e+300 values", refusal.stderr)

    def test_a_machine_that_can_write_no_file_is_blamed_and_not_the_platform(self):
        for command in ("run", "check"):
            done = self.call(command, self.write("s.json", SMALL), status=1,
                             preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)))
            self.assertIn("cannot write", done.stderr)

    def test_files(self):
        with open(self.folder / "huge.csv", "wb") as file:
            file.truncate(3 << 30)
        self.write("long.csv", "\n" * 50_000_001)
        for name, limit in (("huge.csv", "2 GiB"), ("long.csv", "50000000 lines")):
            refusal = self.check(2, load=[{"kind": "trace", "file": name}])
            self.assertRegex(refusal.stderr, rf"load\[0\].file: .*limit of {limit}")

    def test_nesting_and_hosts(self):
        self.assertIn("nested more than 100", self.call("check", self.write("s.json", "[" * 10**5), status=2).stderr)
        cluster = '<cluster id="c" prefix="n" suffix="" radical="1-900000" speed="1Gf" bw="1MBps" lat="1ms"/>'
        for inside, cause in (("<zone>" * 999 + "</zone>" * 999, "nested more than 200"), (cluster * 3, "radical")):
            platform = self.write("p.xml", f'<platform version="4.1">{inside}</platform>')
            self.assertIn(cause, self.check(2, platform=platform).stderr)

    def test_large_real_use_is_within_them(self):
        done = self.check(0, platform={"kind": "bus", "workers": 1e5}, workload={"kind": "tasks", "count": 1e7},
                          trials=5e6)
        self.assertIn("10000000 runs", done.stdout)


if __name__ == "__main__":
    unittest.main()
