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
