"""How far `adaptive` is behind the best other strategy, over random situations. See docs/performance.md."""

import json
import math
import random
import statistics
import subprocess
from dataclasses import dataclass

from measuring import Bench, Figure

Json = dict[str, object]
SCREENING_TRIALS, CHOOSING_TRIALS, JUDGING_TRIALS = 3, 12, 30


def rivals() -> list[Json]:
    on_request: list[Json] = [{"kind": "self-scheduling", "chunk": chunk} for chunk in (1, 2, 4, 16)]
    on_request += [{"kind": kind} for kind in ("guided", "trapezoid", "factoring", "fac", "fsc", "mfsc", "tap",
                                               "weighted-factoring", "awf-b", "awf-c", "awf-e", "af")]
    on_request += [{"kind": kind, "min_chunk": 4} for kind in ("weighted-factoring", "awf-c")]
    plain: list[Json] = [{"kind": "static"}, {"kind": "fixed-distribution"}]
    plain += [strategy | {"prefetch": prefetch} for strategy in on_request for prefetch in (0, 1)]
    return plain + [strategy | {"replicate": True} for strategy in plain]


def situation(seed: int) -> Json:
    draw = random.Random(seed)

    def between(low: float, high: float) -> float:
        return low * math.pow(high / low, draw.random())

    workers = round(between(4, 64))
    spread = draw.choice([1, between(1, 10), 10])
    mean = 1e9 * between(0.01, 10)
    deviation = mean * draw.choice([0, draw.uniform(0, 1.5), draw.uniform(0, 1.5)])
    shape = draw.choice(["gamma", "lognormal"])
    light: list[Json] = [{"kind": "jobs", "preset": "interactive"},
                         {"kind": "autocorrelated", "mean": 0.85, "deviation": 0.1}]
    heavy: list[Json] = [{"kind": "jobs", "preset": "batch"},
                         {"kind": "jobs", "arrival_rate": 0.1, "mean_duration": 20}]
    loads: list[list[Json]] = [[], [draw.choice(light)], [draw.choice(heavy)]]
    load = draw.choice(loads)
    size = draw.choice([0, between(1e3, 1e6)])
    return {
        # A route crosses two links.
        "platform": {"kind": "switch", "workers": workers, "latency": between(1e-4, 0.05) / 2, "master_speed": 1e9,
                     "speed": [1e9 * math.pow(spread, draw.random() - 0.5) for _ in range(workers)]},
        "messages": {"cpu_flops": between(1e3, 1e7)},
        "load": [source | {"hosts": "worker-*"} for source in load],
        "workload": {"kind": "tasks", "count": min(round(workers * between(3, 100)), 2000),
                     "cost": {"kind": shape, "mean": mean, "deviation": deviation} if deviation else mean,
                     "input_bytes": size, "output_bytes": size / 10},
    }


@dataclass
class Outcome:
    regret: float
    against_no_copies: float  # The same, with no rival that replicates
    of_rivals: list[float]  # Over the screening trials


def mean_times(program: str, scenario: Json, strategies: list[Json], trials: int, seed: int) -> list[float]:
    whole = scenario | {"strategies": strategies, "trials": trials, "seed": seed}
    lines = subprocess.run([program, "run", "-", "--json"], input=json.dumps(whole), stdout=subprocess.PIPE, text=True,
                           check=True).stdout.splitlines()
    times = [json.loads(line)["execution_time"] for line in lines]
    return [statistics.fmean(times[first:first + trials]) for first in range(0, len(times), trials)]


def judge(program: str, seed: int) -> Outcome:
    """Each stage has trials of its own, so that the best rival is not judged on those that made it the best."""
    scenario, field = situation(seed), rivals()
    screened = mean_times(program, scenario, field, SCREENING_TRIALS, 3 * seed)
    ranking = sorted(range(len(field)), key=screened.__getitem__)
    plain = [rival for rival in ranking if "replicate" not in field[rival]][:5]
    shortlist = sorted({*ranking[:7], *plain})
    chosen = mean_times(program, scenario, [field[rival] for rival in shortlist], CHOOSING_TRIALS, 3 * seed + 1)
    best, best_plain = (min(among, key=lambda rival: chosen[shortlist.index(rival)]) for among in (shortlist, plain))
    own, of_best, of_plain = mean_times(program, scenario, [{"kind": "adaptive"}, field[best], field[best_plain]],
                                        JUDGING_TRIALS, 3 * seed + 2)
    return Outcome(own / of_best - 1, own / of_plain - 1, [time / screened[best] - 1 for time in screened])


def best_single(outcomes: list[Outcome]) -> tuple[Json, float]:
    """The rival with the lowest mean regret, and that."""
    means = [statistics.fmean(regrets) for regrets in zip(*(outcome.of_rivals for outcome in outcomes))]
    return rivals()[means.index(min(means))], min(means)


def adaptive(bench: Bench) -> Figure:
    """Its regret. The seeds below 1000 were used to develop it."""
    outcomes = [judge(bench.loadstone, seed) for seed in range(1000, 1200)]
    regrets = [outcome.regret for outcome in outcomes]
    mean, worst = statistics.fmean(regrets), max(regrets)
    plain = [outcome.against_no_copies for outcome in outcomes]
    rival, of_rival = best_single(outcomes)
    detail = (f"at worst {worst:.1%}; the best single strategy, {json.dumps(rival)}, has {of_rival:.1%}; with no "
              f"rival that replicates, {statistics.fmean(plain):.1%} and at worst {max(plain):.1%}")
    return Figure("adaptive's mean regret in 200 situations, in %", 100 * mean,
                  "at most 3, 15 at worst, and below any single strategy's",
                  mean <= 0.03 and worst <= 0.15 and mean < of_rival, detail)
