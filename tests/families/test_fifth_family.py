"""A family of work that is added from outside sim/ gets all that the built-in ones have."""

import json
import shutil
import unittest
from unittest import mock

import harness
from harness import BUILD, SMALL, ProgramTest

# Four tasks of 1 Gf take 4 s on the first worker, and 1 + 0.5 + 1 + 0.5 s on the two in turn, with three moves.
CHAIN = {"platform": {"kind": "bus", "workers": 2, "speed": ["1Gf", "2Gf"], "latency": 0}, "workload": "chain",
         "strategies": ["stay", "rotate"]}


class FifthFamily(ProgramTest):
    def setUp(self):
        super().setUp()
        self.stock = harness.LOADSTONE
        self.enterContext(mock.patch.object(harness, "LOADSTONE", str(BUILD / "fifth-family")))
        self.write("s.json", CHAIN)

    def test_its_records_and_its_table(self):
        self.assertEqual([(record["execution_time"], record["moves"]) for record in self.records("s.json")],
                         [(4, 0), (3, 3)])
        self.assertRegex(self.call("run", "s.json").stdout,
                         r"moves\n +1 +rotate +3 s .* 3\n +2 +stay +4 s .* 0\n +rotate wins")
        self.assertNotIn("moves", self.records(SMALL)[0])

    def test_its_csv_files_resume_and_merge(self):
        self.call("run", "s.json", "--out", "whole")
        for table in ("runs.csv", "summary.csv"):
            self.assertEqual([row["moves"] for row in self.rows(f"whole/{table}")], ["0", "3"])
        self.assertEqual(self.records("s.json", "--out", "whole"), self.records("s.json"))
        self.assertEqual(self.manifest("whole")["runs_reused"], 2)
        for shard in (0, 1):
            self.call("run", "s.json", "--shard", f"{shard}/2", "--out", shard)
        self.call("merge", 0, 1, "--out", "merged")
        self.assertEqual(self.tables("merged"), self.tables("whole"))

    def test_its_report(self):
        self.call("run", "s.json", "--out", "out")
        page = (self.folder / "out/report.html").read_text()
        for text in ("rotate wins: stay takes 33.3% longer.", ">moves</th>", "Who did what, and when"):
            self.assertIn(text, page)
        self.assertEqual(json.loads((self.folder / "out/timelines/run-1.json").read_text())["protocol"], "chain")
        shutil.rmtree(self.folder / "out/timelines")
        self.call("report", "out")
        self.assertEqual((self.folder / "out/report.html").read_text(), page)

    def test_its_sweeps_advice_and_reference(self):
        overview = self.call("run", "s.json", "--set", 'sweep={"workload.length": [2, 4, 6, 8]}', "--out", "out").stdout
        self.assertRegex(overview, r"8 +rotate +6 s .* 0 / 7 +stay")
        advice = json.loads(self.call("advise", "s.json", "--json", "--trials", 2).stdout)
        self.assertEqual(advice["recommended"]["label"], "rotate")
        self.assertRegex(self.call("list", "figures").stdout, r"For a chain\s+moves: count\s+How often the chain")

    def test_it_does_not_mix_with_other_families(self):
        self.assertIn("static needs a master and independent tasks; for a chain, choose from stay, rotate",
                      self.call("check", "s.json", "--set", "strategies.0=static", status=2).stderr)
        self.assertIn('stay needs a workload of the kind "chain"',
                      self.call("check", "s.json", "--set", "workload=tasks", status=2).stderr)
        self.assertIn('unknown key "replicate"',
                      self.call("check", "s.json", "--set", "strategies.0.replicate=true", status=2).stderr)

    def test_the_stock_program_reports_on_its_folder(self):
        self.call("run", "s.json", "--out", "out")
        with mock.patch.object(harness, "LOADSTONE", self.stock):
            self.assertEqual(self.call("report", "out").stderr, "")
        self.assertIn("rotate wins", (self.folder / "out/report.html").read_text())


if __name__ == "__main__":
    unittest.main()
