"""Programs that were written for earlier releases still build and run. If one fails, mend Loadstone, not the copy."""

import hashlib
import json
import unittest
from pathlib import Path

from harness import SANITIZED, skip_file
from installation import FIVE_SECONDS, InstalledTest

RELEASE = Path(__file__).resolve().parent / "0.1.0"
EXAMPLE = RELEASE / "own-strategy"


class ReleasedPrograms(InstalledTest):
    def test_the_copies_are_as_released(self):
        listed = {RELEASE / name: digest
                  for digest, name in map(str.split, (RELEASE / "SHA256SUMS").read_text().splitlines())}
        self.assertLessEqual({RELEASE / "runs.jsonl", *EXAMPLE.iterdir()}, set(listed))
        self.assertEqual({path: hashlib.sha256(path.read_bytes()).hexdigest() for path in listed}, listed)

    def test_the_cpp_example_links_the_library_and_finds_the_bundled_files(self):
        program = self.build(EXAMPLE) / "my-loadstone"
        # Half of a quarter of 80 tasks, and half of three quarters of the 70 that are left.
        scenario = FIVE_SECONDS | {"platform": {"kind": "switch", "workers": 2, "speed": [1e9, 3e9]},
                                   "workload": {"kind": "tasks", "count": 80}}
        record = json.loads(self.execute(program, "run", self.write("s.json", scenario), "--json", "--timeline",
                                         "--set", "strategies.0=fair-part"))
        self.assertEqual((record["strategy"], record["status"]), ("fair-part", "ok"))
        self.assertEqual([len(chunk["tasks"]) for chunk in record["timeline"][:2]], [10, 27])
        self.assertIn("chunk-size.md", self.execute(program, "init", ".", "chunk-size"))

    def test_every_header_keeps_its_path_and_its_names(self):
        program = self.build(RELEASE / "all-headers") / "all-headers"
        # A matrix of size 10 is 10 tasks of 2·10² flops, and 8·10² bytes that they share.
        self.assertEqual(self.execute(program), "10 2000 2000 800 1\n")
        uneven = FIVE_SECONDS | {"platform": {"kind": "switch", "workers": 3, "speed": [1e9, 3e9, 2e9]}}
        twins = {"tasks": ["static", "self-scheduling", "work-queue", "guided", "cyclic"], "tree": ["scatter"],
                 "iterative": ["polynomial"], "requests": ["first-reply"]}
        for workload, kinds in twins.items():
            strategies = [{"kind": prefix + kind} for kind in kinds for prefix in ("", "own-")]
            self.write("s.json", uneven | {"workload": workload, "strategies": strategies})
            records = [json.loads(line) for line in self.execute(program, "run", "s.json", "--json").splitlines()]
            for kind, built_in, own in zip(kinds, records[::2], records[1::2], strict=True):
                self.assertEqual((own["status"], own["workers"]), ("ok", built_in["workers"]), kind)

    def test_the_python_example_gives_the_times_of_the_built_in_rule(self):
        printed = self.execute(self.prefix / "bin/loadstone", "run", EXAMPLE / "python.json", "--allow-external",
                               "--json")
        times = {"guided": [], "mine": []}
        for record in map(json.loads, printed.splitlines()):
            self.assertEqual(record["status"], "ok")
            times[record["strategy"]].append(record["execution_time"])
        self.assertEqual(len(times["mine"]), 5)
        self.assertEqual(times["mine"], times["guided"])


if __name__ == "__main__":
    if SANITIZED:
        skip_file("a sanitized build is not for installing")
    unittest.main()
