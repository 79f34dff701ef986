"""Many small runs."""

import shutil
import statistics

from measuring import ROUNDS, TASKS, Bench, Figure, measure, medians, peak_megabytes


def sweep(bench: Bench) -> Figure:
    """CPU time a run in a sweep, against starting the baseline for each run."""
    runs, baseline_runs = 500, 50
    baseline = bench.baseline_command(TASKS)
    bench.check_same_run(bench.run_command("one"), baseline, TASKS)
    sweep = bench.run_command("sweep", trials=runs)
    ours, theirs, ratio = medians([
        (measure(sweep).cpu / runs, statistics.fmean(measure(baseline).cpu for _ in range(baseline_runs)))
        for _ in range(ROUNDS)])
    detail = f"{ours * 1e3:.2f} ms against {theirs * 1e3:.1f} ms"
    return Figure("runs a second in a sweep ÷ the baseline's", 1 / ratio, "at least 15", 1 / ratio >= 15, detail)


def jobs(bench: Bench) -> Figure:
    """Wall time with one job against two, writing a result folder."""
    scenario = bench.scenario("jobs", trials=1000)

    def wall(jobs: int) -> float:
        shutil.rmtree(bench.scratch / "out", ignore_errors=True)
        return measure([bench.loadstone, "run", scenario, f"--jobs={jobs}", f"--out={bench.scratch / 'out'}"]).wall

    one, two, ratio = medians([(wall(1), wall(2)) for _ in range(ROUNDS)])
    return Figure("two jobs' speed ÷ one's", ratio, "at least 1.7", ratio >= 1.7,
                  f"{two:.2f} s against {one:.2f} s")


def platforms(bench: Bench) -> Figure:
    """CPU time a run when each run has another platform than the last, against one that loads its own."""
    keys = {"platform": {"kind": "switch", "workers": 5000}, "worker_count": 8}
    sweep = {"seed": list(range(50)), "platform.latency": ["10us", "100us", "1ms", "10ms"]}
    alone = bench.run_command("alone", **keys)
    swept = bench.run_command("swept", sweep=sweep, **keys)
    each, single, ratio = medians([(measure(swept).cpu / 200, measure(alone).cpu) for _ in range(ROUNDS)])
    return Figure("CPU time a run in a sweep of platforms ÷ that of a run alone", ratio, "at most 0.25",
                  ratio <= 0.25, f"{each * 1e3:.1f} ms against {single * 1e3:.0f} ms")


def memory(bench: Bench) -> Figure:
    """The supervisor's peak memory for a million runs, beside that for a thousand."""
    def peak(trials: int) -> float:
        scenario = bench.scenario("memory", workload={"kind": "tasks", "count": 2}, worker_count=2, trials=trials,
                                  strategies=["static", "work-queue"], sweep={"seed": list(range(500))})
        return peak_megabytes([bench.loadstone, "run", scenario, f"--out={bench.scratch / f'memory-{trials}'}"])

    small, large = peak(1), peak(1000)
    return Figure("the supervising process's peak memory for a million runs, in MB", large, "under 200", large < 200,
                  f"{large / small:.2f} times that for a thousand")
