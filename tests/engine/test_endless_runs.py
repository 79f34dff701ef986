"""A run that would not end is given up soon, with the setting that is to blame."""

import unittest

from harness import SMALL, ProgramTest, too_long_to_sanitize

USUAL = SMALL | {"workload": "tasks", "strategies": ["work-queue"]}


class EndlessRuns(ProgramTest):
    def reason(self, **keys):
        [record] = self.records(USUAL | keys, status=1)
        self.assertEqual(record["status"], "error")
        self.assertIn('raise "max_events"', record["reason"])
        return record["reason"]

    def test_load_that_changes_too_often(self):
        blinking = {"kind": "steps", "points": [[0, 0.5], [1e-12, 1]], "period": 2e-12}
        self.assertIn("period=2e-12", self.reason(load=["autocorrelated", blinking]))
        self.assertIn("step=1e-09", self.reason(load=[{"kind": "autocorrelated", "step": 1e-9}]))

    def test_also_where_an_oracle_looks_ahead(self):
        self.assertIn("step=1e-09", self.reason(load=[{"kind": "autocorrelated", "step": 1e-9}],
                                                strategies=[{"kind": "fixed-distribution", "forecast": "oracle"}]))

    def test_failures_that_must_be_drawn_from_long_ago(self):
        self.assertIn('"start"', self.reason(start=1e12, failures=["random"]))
        self.assertIn("mtbf=1e-12", self.reason(failures=[{"kind": "random", "mtbf": 1e-12, "mttr": 1e-12}], start=1))

    @too_long_to_sanitize
    def test_messages_on_a_timer(self):
        self.assertIn("reassign_after=1e-09", self.reason(strategies=[{"kind": "work-queue", "reassign_after": 1e-9}]))
        self.assertIn("interval=1e+300", self.reason(workload={"kind": "requests", "count": 2, "interval": 1e300},
                                                     strategies=["central-agent"]))

    def test_the_key_sets_the_limit(self):
        # 100 tasks, each sent and answered.
        keys = {"strategies": ["self-scheduling"]}
        self.assertIn("100% of them from the strategy self-scheduling", self.reason(max_events=199, **keys))
        self.assertEqual(self.records(USUAL | keys | {"max_events": 200})[0]["status"], "ok")

    @too_long_to_sanitize
    def test_long_work_and_a_trace_that_is_dense_at_first_are_not_stopped(self):
        self.write("dense.csv", "time,cpu %\n" + "".join(f"{row / 1000},{row % 2 * 10}\n" for row in range(150_000)))
        dense = {"workload": {"kind": "tasks", "count": 8, "cost": "100000Gf"},
                 "load": [{"kind": "trace", "file": "dense.csv", "repeat": False}]}
        # Nine servers report every minute for 120 days: 1.6 million messages, each after a wait.
        daily = {"workload": {"kind": "requests", "count": 121, "interval": "1d"}, "strategies": ["central-agent"]}
        for keys in (dense, daily | {"platform": {"kind": "switch", "workers": 9}}):
            self.assertEqual(self.records(USUAL | keys)[0]["status"], "ok")

    def test_a_time_limit_lets_a_run_go_on_that_would_else_be_too_long(self):
        [record] = self.records(USUAL | {"load": [{"kind": "autocorrelated", "step": 1e-9}], "time_limit": 1.2e-4})
        self.assertEqual(record["status"], "time-limit")


if __name__ == "__main__":
    unittest.main()
