"""Long load traces."""

import subprocess
import time

from measuring import ROUNDS, Bench, Figure, measure, medians, peak_megabytes


def trace_scenario(bench: Bench, rows: int, trials: int = 1) -> list[str]:
    """The command that runs the small scenario under a trace of so many rows."""
    trace = bench.scratch / f"trace-{rows}.csv"
    if not trace.exists():
        with trace.open("w") as file:
            file.write("time,cpu %\n")
            file.writelines(f"{10 * row},{row * 37 % 900 / 10}\n" for row in range(rows))
    return bench.run_command(f"trace-{rows}-{trials}", load=[{"kind": "trace", "file": str(trace)}], trials=trials)


def trace_time(bench: Bench) -> Figure:
    """CPU time for one run with ten million rows, against one million."""
    large, small, ratio = medians([(measure(trace_scenario(bench, 10**7)).cpu,
                                    measure(trace_scenario(bench, 10**6)).cpu) for _ in range(ROUNDS)])
    return Figure("the time to read ten million rows ÷ that for one million", ratio, "at most 12", ratio <= 12,
                  f"{large:.2f} s against {small:.2f} s")


def trace_memory(bench: Bench) -> Figure:
    large, small = (peak_megabytes(trace_scenario(bench, rows)) for rows in (10**7, 10**6))
    return Figure("the peak memory for ten million rows ÷ that for one million", large / small, "at most 12",
                  large <= 12 * small, f"{large:.0f} MB against {small:.0f} MB")


def trace_sweep(bench: Bench) -> Figure:
    """Wall time from a sweep's first record to its last, under ten million rows and under a thousand."""
    runs = 1000

    def each_run(rows: int) -> float:
        with subprocess.Popen(trace_scenario(bench, rows, runs + 1), stdout=subprocess.PIPE) as process:
            arrivals = [time.monotonic() for _ in process.stdout or []]
        return (arrivals[runs] - arrivals[0]) / runs

    large, small, ratio = medians([(each_run(10**7), each_run(1000)) for _ in range(ROUNDS)])
    return Figure("a run's time under ten million rows ÷ that under a thousand", ratio, "at most 1.2", ratio <= 1.2,
                  f"{large * 1e3:.2f} ms against {small * 1e3:.2f} ms")
