import contextlib
import os
import pty
import random
import resource
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import ROOT, SANITIZED, SMALL, SWEEP, ProgramTest

# Its runs hang unless the file "go" exists, so no test depends on how fast the engine is.
HANGING = {"kind": "external", "answer_timeout": 600,
           "command": ["sh", "-c", '[ -e go ] || exec sleep 600; exec python3 "$0"',
                       str(ROOT / "scenarios/examples/own-strategy/guided.py")]}


def processes_in_group(group):
    """Those that have not ended."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, _, its_group = stat.read_text().rpartition(")")[2].split()[:3]
            found += [stat.parent.name] if int(its_group) == group and state != "Z" else []
    return found


class Interruptions(ProgramTest):
    def unbroken(self, scenario=SWEEP):
        self.write("s.json", scenario)
        printed = self.call("run", "s.json", "--out", "whole", "--jobs", "1").stdout
        return printed, self.tables("whole")

    def size_of(self, path):
        return (self.folder / path).stat().st_size if (self.folder / path).exists() else -1

    def test_a_sweep_killed_at_random_moments_ends_with_the_same_bytes(self):
        printed, expected = self.unbroken()
        chance = random.Random(1)
        statuses = []
        for attempt in range(2 if SANITIZED else 6):
            out = f"out-{attempt}"
            for kills_left in reversed(range(8)):
                process = self.start("run", "s.json", "--out", out, "--jobs", chance.randint(1, 4))
                # From the moment that the folder is made, through start-up, to well into the runs.
                self.wait_until(lambda: self.size_of(f"{out}/.loadstone-lock") == 0 or process.poll() is not None,
                                "it starts")
                time.sleep(chance.choice([0.003, 0.05, 0.15]) * chance.random())
                if kills_left == 0:  # However slow the build or the machine
                    self.wait_until(lambda: self.size_of(f"{out}/runs.csv") > 2000, "some runs are stored")
                with contextlib.suppress(ProcessLookupError):
                    chance.choice([os.kill, os.killpg])(
                        process.pid, chance.choice([signal.SIGKILL, signal.SIGINT, signal.SIGTERM]))
                statuses.append(process.wait())
                self.assertLessEqual(statuses[-1], 0)
                with contextlib.suppress(FileNotFoundError):
                    (self.folder / out / ".loadstone-lock").unlink()
            self.assertEqual(self.call("run", "s.json", "--out", out).stdout, printed)
            self.assertEqual(self.tables(out), expected)
            self.assertGreater(self.manifest(out)["runs_reused"], 0)
            self.assertEqual(sorted(os.listdir(self.folder / out)), sorted(os.listdir(self.folder / "whole")))
        self.assertLess(min(statuses), 0, "every sweep ended before its signal came")

    def test_tables_that_are_cut_or_garbled_anywhere_are_mended(self):
        _, expected = self.unbroken(SWEEP | {"trials": 4} if SANITIZED else SWEEP)
        chance = random.Random(2)
        for name in ("runs.csv", "workers.csv"):
            for cut in (0, 20, len(expected[name]) - 1, chance.randrange(len(expected[name]))):
                for rest in (b"", b"\0" * 500 + b"\n"):
                    shutil.copytree(self.folder / "whole", self.folder / "out", dirs_exist_ok=True)
                    (self.folder / "out" / name).write_bytes(expected[name][:cut] + rest)
                    self.write("out/manifest.json", self.manifest("out") | {"complete": not rest})
                    self.call("run", "s.json", "--out", "out")
                    self.assertEqual(self.tables("out"), expected, (name, cut))

    def test_a_full_disk_loses_nothing(self):
        _, expected = self.unbroken()
        done = self.call("run", "s.json", "--out", "out", status=1,
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)))
        self.assertRegex(done.stderr, "cannot write out/workers.csv.*same command")
        self.assertFalse((self.folder / "out/summary.csv").exists())
        self.call("run", "s.json", "--out", "out")
        self.assertEqual(self.tables("out"), expected)
        self.assertGreater(self.manifest("out")["runs_reused"], 100)

    def test_stored_runs_print_as_fresh_ones_do(self):
        self.write("s.json", SWEEP)
        for flags in (["--json"], ["--json", "--timeline"]):
            self.assertEqual(self.call("run", "s.json", *flags, "--out", "out").stdout,
                             self.call("run", "s.json", *flags, "--out", "out").stdout)
        self.assertEqual(len(self.rows("out/runs.csv")), 248)

    def test_the_wall_limit_stops_a_run_that_computes(self):
        # To finish in time, the engine would have to simulate a task in a nanosecond.
        scenario = SMALL | {"workload": {"kind": "tasks", "count": 1_000_000}, "strategies": ["work-queue"]}
        [record] = self.records(scenario, "--wall-limit", "1ms", status=1)
        self.assertIn("--wall-limit", record["reason"])

    def test_the_wall_limit_makes_an_error_that_the_next_call_tries_again(self):
        self.write("s.json", SMALL | {"strategies": ["work-queue", HANGING, "static"]})
        command = ("run", "s.json", "--allow-external", "--out")
        records = self.records(*command[1:], "out", "--wall-limit", "2", status=1)
        self.assertEqual([record["status"] for record in records], ["ok", "error", "ok"])
        self.assertIn("--wall-limit", records[1]["reason"])

        # It is killed while it tries that run again.
        process = self.start(*command, "out")
        self.wait_until(lambda: self.size_of("out/runs.csv.earlier") > 0, "the tables are set aside")
        process.kill()
        self.assertEqual(process.wait(), -signal.SIGKILL)
        self.write("go", "")
        self.call(*command, "out")
        self.assertEqual(self.manifest("out")["runs_reused"], 2)
        self.call(*command, "whole")
        self.assertEqual(self.tables("out"), self.tables("whole"))

    def test_errors_from_an_interrupted_retry_are_tried_again_too(self):
        _, expected = self.unbroken()
        hopeless = ("run", "s.json", "--out", "out", "--wall-limit", "1us")
        self.call(*hopeless, status=1)
        self.call(*hopeless, status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000)))
        self.call("run", "s.json", "--out", "out")
        self.assertEqual(self.tables("out"), expected)

    def test_one_process_writes_a_folder_and_no_child_outlives_it(self):
        self.write("s.json", SMALL | {"strategies": [HANGING], "trials": 50})
        command = ("run", "s.json", "--allow-external", "--out", "out")
        process = self.start(*command, "--jobs", "2")
        self.wait_until(lambda: len(processes_in_group(process.pid)) == 5, "two runs are going")
        self.assertIn("another process", self.call(*command, "--force", status=2).stderr)
        process.kill()
        self.wait_until(lambda: not processes_in_group(process.pid), "the children are gone", seconds=5)


class Terminal(ProgramTest):
    def test_a_reader_that_leaves_ends_it_quietly(self):
        self.write("s.json", SMALL | {"trials": 10_000_000})
        for flags, status in (([], 0), (["--out", "out"], -signal.SIGPIPE)):
            process = self.start("run", "s.json", "--json", *flags, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait(60)), (b"", status))
            process.stdout = None

    def test_progress_shows_on_a_terminal_only(self):
        self.write("s.json", SMALL | {"trials": 10_000_000})
        terminal, its_end = pty.openpty()
        process = self.start("run", "s.json", "--out", "out", stderr=its_end)
        os.close(its_end)
        with open(terminal, "rb", buffering=0) as screen:
            shown = b""
            while b"left" not in shown:
                shown += screen.read(100)
            self.assertRegex(shown.decode(), r"\d+ of 20000000 runs \(0%\), [\d.]+ runs/s, .* left")
            os.killpg(process.pid, signal.SIGINT)
            while b"same command" not in shown:
                shown += screen.read(100)
        self.assertEqual(self.call("run", "s.json", "--set", "trials=300").stderr, "")


if __name__ == "__main__":
    unittest.main()
