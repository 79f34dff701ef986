"""scripts/slurm-sweep under a real Slurm of one node.

The file starts itself again in new network and process namespaces. So the daemons can reach nothing else, and all end
with the test.
"""

import os
import shutil
import socket
import subprocess
import sys
import unittest

from harness import FULL, ONLY_IN_FULL, ROOT, SWEEP, ProgramTest, skip_file

# Slurm resolves no name unless some interface beside loopback has an address.
ADDRESS = "10.77.0.1"
NETWORK = ["link set lo up", "link add inner type veth peer name outer", f"address add {ADDRESS}/24 dev inner",
           "link set inner up", "link set outer up"]
CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}({address})
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={state}/munge.socket
StateSaveLocation={state}
SlurmdSpoolDir={state}/spool
SlurmctldPidFile={state}/slurmctld.pid
SlurmdPidFile={state}/slurmd.pid
SlurmctldLogFile={state}/slurmctld.log
SlurmdLogFile={state}/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName={host} NodeAddr={address} CPUs=2
PartitionName=main Nodes=ALL Default=YES State=UP
"""


class Slurm(ProgramTest):
    def setUp(self):
        super().setUp()
        for command in NETWORK:
            subprocess.run(["ip", *command.split()], check=True)
        state = self.folder / "slurm"
        self.write("slurm/slurm.conf",
                   CONFIGURATION.format(host=socket.gethostname().split(".")[0], address=ADDRESS, state=state))
        os.environ["SLURM_CONF"] = str(state / "slurm.conf")
        (state / "munge.key").write_bytes(os.urandom(128))
        (state / "munge.key").chmod(0o600)
        self.daemon("munged", "--foreground", "--force", f"--key-file={state}/munge.key",
                    f"--socket={state}/munge.socket", f"--pid-file={state}/munge.pid", f"--seed-file={state}/seed")
        self.wait_until((state / "munge.socket").exists, "munged listens")
        self.daemon("slurmctld", "-D")
        self.daemon("slurmd", "-D")
        self.wait_until(lambda: self.ask("sinfo", "--noheader", "--format=%t") == "idle", "the node is idle")

    def daemon(self, *command):
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)

    @staticmethod
    def ask(*command):
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()

    def sweep(self, *arguments, status=0):
        done = subprocess.run([sys.executable, ROOT / "scripts/slurm-sweep", *arguments], cwd=self.folder,
                              capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        self.wait_until(lambda: not self.ask("squeue", "--noheader"), "the jobs have ended", seconds=200)
        return done.stdout + done.stderr

    def test_shards_merge_to_the_same_bytes_and_only_what_is_missing_runs_again(self):
        scenario, out = self.write("it's $(a) sweep.json", SWEEP), "100% `of` it"
        self.call("run", scenario, "--set", "seed=3", "--out", "whole")
        command = [scenario, "--shards", "4", "--out", out, "--set", "seed=3", "--partition", "main", "--time=5",
                   "--at-once", "2"]
        self.assertIn("4 of 4 shards", self.sweep(*command))
        self.assertEqual(self.tables(out), self.tables("whole"))
        self.assertIn("work-queue", (self.folder / out / "slurm/logs/merge.log").read_text())
        self.assertIn("Nothing is missing", self.sweep(*command))

        # As if shard 1 had never started, shard 3 had lost half its rows, and the merge had refused.
        for entry in (self.folder / out).glob("*.*"):
            entry.unlink()
        for name in ("charts", "timelines", "slurm/shards/1"):
            shutil.rmtree(self.folder / out / name)
        os.truncate(self.folder / out / "slurm/shards/3/runs.csv", 5000)
        untouched = (self.folder / out / "slurm/shards/0/manifest.json").stat().st_mtime_ns
        self.assertIn("2 of 4 shards: 1,3", self.sweep(*command))
        self.assertEqual(self.tables(out), self.tables("whole"))
        self.assertGreater(self.manifest(f"{out}/slurm/shards/3")["runs_reused"], 0)
        self.assertEqual((self.folder / out / "slurm/shards/0/manifest.json").stat().st_mtime_ns, untouched)

        self.assertIn("another experiment", self.sweep(scenario, "--shards", "4", "--out", out, status=2))
        self.assertIn("--shards 4", self.sweep(*command, "--shards", "5", status=2))
        self.call("run", scenario, "--shard", "0/2", "--out", "half")
        self.assertIn("one shard", self.sweep(scenario, "--shards", "2", "--out", "half", status=2))
        self.assertIn("trials", self.sweep(*command, "--set", "trials=0", status=2))


def enter_namespaces():
    unshare = ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
    missing = [name for name in ("slurmctld", "slurmd", "sbatch", "munged", "ip") if not shutil.which(name)]
    if os.geteuid() != 0:
        reason = "starting Slurm needs root"
    elif missing:
        reason = f"{', '.join(missing)} not found"
    elif subprocess.run([*unshare, "true"], check=False).returncode != 0:
        reason = "this system does not allow new namespaces"
    else:
        # The shell is the namespace's first process, and reaps the daemons' orphans.
        os.execvp("unshare", [*unshare, "bash", "-c", '"$@"; exit', "bash", sys.executable, "-B", __file__, "--inside"])
    if os.environ.get("LOADSTONE_REQUIRE_SLURM"):
        sys.exit(reason)
    skip_file(reason)


if __name__ == "__main__":
    if not FULL:
        skip_file(ONLY_IN_FULL)
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    if "--inside" not in sys.argv:
        enter_namespaces()
    unittest.main(argv=sys.argv[:1])
