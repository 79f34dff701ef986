"""What scripts/slurm-sweep asks of sbatch, with stand-ins for Slurm's commands. test_slurm.py uses the real ones."""

import json
import os
import subprocess
import sys
import unittest

from harness import LOADSTONE, ROOT, SMALL, ProgramTest

SBATCH = """
import json, os, sys
with open("calls", "a+") as calls:
    print(json.dumps({"words": sys.argv[1:], "cpus": os.environ.get("SLURM_CPUS_PER_TASK")}), file=calls)
    calls.seek(0)
    if "--quiet" not in sys.argv and "-Q" not in sys.argv:
        print(f"{len(calls.readlines())};cluster")
"""


class SlurmOptions(ProgramTest):
    def sweep(self, *options, array_size=1001, **variables):
        for name, code in (("sbatch", SBATCH), ("scontrol", f"print('MaxArraySize            = {array_size}')")):
            (self.folder / self.write(f"bin/{name}", f"#!{sys.executable}\n{code}")).chmod(0o755)
        variables |= {"PATH": f"{self.folder}/bin:{os.environ['PATH']}", "LOADSTONE": LOADSTONE}
        self.printed = subprocess.run(
            [sys.executable, ROOT / "scripts/slurm-sweep", self.write("s.json", SMALL | {"trials": 3}), "--out", "out",
             *options], cwd=self.folder, env=os.environ | variables, capture_output=True, text=True, check=True).stdout
        return [json.loads(line) for line in (self.folder / "calls").read_text().splitlines()]

    def test_the_merge_waits_for_the_array_though_sbatch_is_to_be_quiet(self):
        self.assertIn("--dependency=afterany:1", self.sweep("--shards", "2", "--quiet")[1]["words"])

    def test_more_shards_than_an_array_holds(self):
        first, second, merge = (call["words"] for call in self.sweep("--shards", "2000"))
        self.assertIn("--array=0-1000", first)
        self.assertIn("--array=0-998", second)
        self.assertIn("--dependency=afterany:1:2", merge)

    def test_several_arrays_do_each_shard_once_and_keep_to_the_limit(self):
        first, second, merge = (call["words"] for call in self.sweep("--shards", "5", "--at-once", "2", array_size=3))
        self.assertLessEqual({"--array=0-1%2", "--dependency=afterany:1"}, set(second))
        for words, task in [(first, 0), (first, 1), (first, 2), (second, 0), (second, 1), (merge, "")]:
            subprocess.run(["sh", "-c", words[-1]], env=os.environ | {"SLURM_ARRAY_TASK_ID": str(task)},
                           capture_output=True, check=True)
        self.call("run", "s.json", "--out", "whole")
        self.assertEqual(self.tables("out"), self.tables("whole"))

    def test_a_log_of_ones_own_is_not_called_merge_log(self):
        self.sweep("--shards", "2", "--output=mine-%j.txt")
        self.assertIn("the file that --output names", self.printed)

    def test_the_cpus_of_a_surrounding_job_are_not_passed_on(self):
        self.assertEqual([call["cpus"] for call in self.sweep("--shards", "2", SLURM_CPUS_PER_TASK="64")], [None, None])


if __name__ == "__main__":
    unittest.main()
