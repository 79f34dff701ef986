"""Timelines in the terminal, and for other tools."""

import collections
import contextlib
import json
import os
import pty
import subprocess
import unittest

from harness import LOADSTONE, ROOT, SMALL, ProgramTest

# worker-0 computes from 0 to 2 s, and worker-1 to 6 s.
TWO_SHARES = {"platform": {"kind": "switch", "workers": 2, "latency": 0}, "strategies": ["static"],
              "workload": {"kind": "tasks", "costs": [1e9, 1e9, 3e9, 3e9]}}
TROUBLED = SMALL | {
    "workload": {"kind": "tasks", "count": 40, "cost": "exponential", "input_bytes": "1MB"}, "master_works": True,
    "messages": {"cpu_flops": "10Mf"}, "failures": [{"kind": "random", "mtbf": 4, "mttr": 1}],
    "strategies": [{"kind": "fixed-distribution", "replicate": True, "label": 'a "b"'}, "guided", "replicate"]}
PLAIN_ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "NO_COLOR")}


class Gantt(ProgramTest):
    def in_pipe(self, scenario, columns):
        return self.call("run", scenario, "--gantt", env=PLAIN_ENVIRONMENT | {"COLUMNS": str(columns)}).stdout

    def on_terminal(self, **environment):
        reader, writer = pty.openpty()
        self.addCleanup(os.close, reader)
        subprocess.run([LOADSTONE, "run", self.write("s.json", TWO_SHARES), "--gantt"], cwd=self.folder, stdout=writer,
                       env=PLAIN_ENVIRONMENT | {"TERM": "xterm"} | environment, check=True)
        os.close(writer)
        shown = b""
        with contextlib.suppress(OSError):  # How Linux tells that a terminal's other end is closed
            while more := os.read(reader, 100_000):
                shown += more
        self.assertIn("█", shown.decode())
        return shown.decode()

    def test_it_fills_the_width_and_is_plain_in_a_pipe(self):
        shown = self.in_pipe(self.write("s.json", TWO_SHARES), columns=39)
        self.assertIn(f"\nworker-0 {10 * '█'}{20 * '·'}\nworker-1 {30 * '█'}\n", shown)
        self.assertNotIn("\x1b", shown)

    def test_it_has_colour_on_a_terminal_unless_told_not_to(self):
        self.assertIn("\x1b[", self.on_terminal())
        self.assertNotIn("\x1b", self.on_terminal(NO_COLOR="1"))

    def test_failures_show_and_no_line_is_too_long(self):
        scenario = ROOT / "scenarios/lessons/stragglers-and-failures.json"
        table = self.call("run", scenario).stdout
        chart = self.in_pipe(scenario, columns=30).removeprefix(table)
        self.assertRegex(chart, r"worker-4 █+x#+\n")
        self.assertLessEqual(max(map(len, chart.splitlines())), 30)


class Exports(ProgramTest):
    scenario = TROUBLED

    def setUp(self):
        super().setUp()
        self.runs = self.records(self.write("s.json", self.scenario), "--out", "out", "--export", "tasks,perfetto,paje")

    def path(self, record, extension):
        return self.folder / f"out/exports/run-{record['run']}.{extension}"

    def assert_times_agree(self, record, times):
        """`times` has the seconds of each name and state."""
        for worker in record["workers"]:
            name = worker["name"]
            for states, field in ((["computing"], "computing"), (["lost", "discarded"], "wasted"),
                                  (["overhead"], "overhead"), (["down"], "down")):
                self.assertAlmostEqual(sum(times[name, state] for state in states), worker[field], places=4)

    def test_the_task_table_has_each_result_once(self):
        for record in self.runs:
            used = [row for row in self.rows(self.path(record, "tasks.csv")) if row["outcome"] == "used"]
            self.assertEqual(len({row["task"] for row in used}), len(used))
            self.assertEqual(len(used), record["tasks_completed"])
            useful = sum(worker["flops"] for worker in record["workers"])
            self.assertAlmostEqual(sum(float(row["flops"]) for row in used) / useful, 1)

    def test_the_chrome_trace_agrees_with_the_record(self):
        for record in self.runs:
            events = json.loads(self.path(record, "perfetto.json").read_text())["traceEvents"]
            names = {event["tid"]: event["args"]["name"] for event in events if event["name"] == "thread_name"}
            times = collections.Counter()
            for event in events:
                if event["ph"] == "X":
                    times[names[event["tid"]], event["name"]] += event["dur"] / 1e6
            self.assert_times_agree(record, times)
            self.assertEqual(sum(event["ph"] == "b" for event in events), record["messages"])

    def test_pj_dump_reads_the_paje_trace(self):
        for record in self.runs:
            dump = subprocess.run(["pj_dump", self.path(record, "paje")], capture_output=True, text=True, check=True)
            rows = [line.split(", ") for line in dump.stdout.splitlines()]
            times = collections.Counter()
            for row in rows:
                if row[0] == "State":
                    times[row[1], row[7]] += float(row[5])
            self.assert_times_agree(record, times)
            self.assertEqual(sum(row[0] == "Link" for row in rows), record["messages"])

    def test_paje_colours_are_fractions_of_red_green_and_blue(self):
        trace = self.path(self.runs[0], "paje").read_text()
        self.assertIn('computing "0 0.45 0.7"', trace)  # Okabe and Ito's blue is 0, 114 and 178 of 255
        self.assertIn('overhead "0.9 0.62 0"', trace)  # Their orange is 230, 159 and 0

    def test_only_runs_whose_files_are_missing_are_run_again(self):
        before = self.path(self.runs[1], "paje").read_bytes()
        self.path(self.runs[1], "paje").unlink()
        self.call("run", "s.json", "--out", "out", "--export", "paje")
        self.assertEqual(self.manifest("out")["runs_reused"], 2)
        self.assertEqual(self.path(self.runs[1], "paje").read_bytes(), before)

    def test_force_leaves_no_export_of_the_experiment_before(self):
        self.write("other.json", {"platform": "switch", "workload": "iterative", "strategies": ["feedback"]})
        self.call("run", "other.json", "--out", "other", "--export", "iterations")
        self.assertTrue(list(self.folder.glob("other/**/*.iterations.csv")))
        self.call("run", "s.json", "--out", "other", "--force")
        self.assertEqual(list(self.folder.glob("other/**/*.iterations.csv")), [])

    def test_mistakes_are_refused(self):
        self.assertIn("--out", self.call("run", "s.json", "--export", "paje", status=2).stderr)
        self.assertIn('did you mean "paje"',
                      self.call("run", "s.json", "--out", "o", "--export", "page", status=2).stderr)


class ExportsOfTrees(Exports):
    scenario = {"platform": "hypercube", "workload": {"kind": "tree", "size": 7, "overhead_flops": "1Mf"},
                "messages": {"cpu_flops": "10Mf"}, "strategies": ["scatter", "acwn", "work-stealing"]}


if __name__ == "__main__":
    unittest.main()
