"""What the benchmarks share."""

import contextlib
import json
import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 5
TASKS = 256
SWITCH = {"kind": "switch", "workers": 8, "speed": ["1Gf", "2Gf", "3Gf"]}
WORK = {"kind": "tasks", "count": TASKS, "cost": "1Gf", "input_bytes": "10kB", "output_bytes": "1kB"}
SMALL_SCENARIO = {"platform": SWITCH, "workload": WORK, "strategies": ["work-queue"]}
PLAIN_NETWORK = ["--cfg=network/model:CM02", "--cfg=network/crosstraffic:0", "--cfg=network/TCP-gamma:0",
                 "--log=root.thresh:error"]


@dataclass
class Usage:
    cpu: float  # Seconds, user and system, of the process and all its descendants
    wall: float


@dataclass
class Figure:
    name: str
    value: float
    target: str
    met: bool
    detail: str


def measure(command: list[str]) -> Usage:
    began = time.monotonic()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Usage(usage.ru_utime + usage.ru_stime, time.monotonic() - began)


def kilobytes(process: int, file: str, field: str) -> int:
    """A field of a file in /proc; 0 if the process has ended."""
    with contextlib.suppress(OSError):
        if found := re.search(rf"^{field}:\s*(\d+) kB", Path(f"/proc/{process}/{file}").read_text(), re.MULTILINE):
            return int(found[1])
    return 0


def family_of(process: int) -> list[int]:
    with contextlib.suppress(OSError):
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
        return [process, *(member for child in children for member in family_of(int(child)))]
    return []


def watch_peak(command: list[str], kilobytes_of: Callable[[int], int]) -> float:
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, kilobytes_of(process.pid))
            time.sleep(0.02)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak * 1024 / 1e6


def peak_megabytes(command: list[str]) -> float:
    """The peak resident size of the process alone, as last seen before it ended."""
    return watch_peak(command, lambda process: kilobytes(process, "status", "VmHWM"))


def total_peak_megabytes(command: list[str]) -> float:
    """The most that the process and its descendants were seen to hold together. Shared pages count once."""
    return watch_peak(command, lambda process: sum(kilobytes(member, "smaps_rollup", "Pss")
                                                   for member in family_of(process)))


def medians(pairs: list[tuple[float, float]]) -> tuple[float, float, float]:
    """Of the first values, of the second, and of their ratios."""
    return (statistics.median(first for first, _ in pairs), statistics.median(second for _, second in pairs),
            statistics.median(first / second for first, second in pairs))


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class Bench:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.loadstone = str(build / "loadstone")
        self.baseline = str(build / "baseline")
        self.scratch = scratch

    def scenario(self, name: str, **keys: object) -> str:
        path = self.scratch / f"{name}.json"
        path.write_text(json.dumps(SMALL_SCENARIO | keys))
        return str(path)

    def run_command(self, name: str, **keys: object) -> list[str]:
        return [self.loadstone, "run", self.scenario(name, **keys), "--json", "--jobs", "1", "--allow-external"]

    def baseline_command(self, tasks: int, **keys: object) -> list[str]:
        platform = self.scratch / "platform.xml"
        platform.write_text(output_of([self.loadstone, "platform", self.scenario("one", **keys), "--xml"]))
        return [self.baseline, str(platform), str(tasks), "1e9", "10000", "1000", *PLAIN_NETWORK]

    def check_same_run(self, ours: list[str], baseline: list[str], tasks: int) -> None:
        """A comparison means something only if both simulate the same thing."""
        record = json.loads(output_of(ours))
        if record["messages"] != 3 * tasks or abs(float(output_of(baseline)) / record["execution_time"] - 1) > 0.05:
            raise RuntimeError("Loadstone and the baseline do not simulate the same run")
