"""same_times.py FIRST SECOND: checks that two outputs of `loadstone run --json` have the same statuses and times."""

import json
import sys
from itertools import zip_longest

TOLERANCE = 1e-9  # Relative: what rounding can add up to


def main() -> int:
    runs, different, largest = 0, 0, 0.0
    with open(sys.argv[1], encoding="utf-8") as first, open(sys.argv[2], encoding="utf-8") as second:
        for runs, lines in enumerate(zip_longest(first, second), 1):
            if None in lines:
                print(f"one file ends at line {runs}")
                return 1
            one, other = map(json.loads, lines)
            times = one["execution_time"], other["execution_time"]
            gap = abs(times[0] - times[1]) / max(times) if None not in times and any(times) else 0
            largest = max(largest, gap)
            if one["status"] != other["status"] or gap > TOLERANCE:
                different += 1
                print(f"line {runs}, {one['strategy']}: {one['status']} in {times[0]} s, "
                      f"against {other['status']} in {times[1]} s")
    print(f"{different} of {runs} runs differ; the largest relative difference in time is {largest:.2g}")
    return 1 if different or not runs else 0


if __name__ == "__main__":
    sys.exit(main())
