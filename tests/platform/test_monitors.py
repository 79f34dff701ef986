"""The output of monitoring tools: recorded from the tools themselves, or written as their documentation has it."""

import json
import statistics
import unittest

from harness import ROOT, ProgramTest

RECORDED = ROOT / "tests" / "platform" / "recorded"
FAULTS = ROOT.parent / "shared" / "inputs" / "faults"
HEADINGS = "CPU %user %nice %system %iowait %steal %idle"
VMSTAT = """procs -----------memory---------- ---swap-- -----io---- -system-- ------cpu-----
 r  b   swpd   free   buff  cache   si   so    bi    bo   in   cs us sy id wa st
"""


def sar(start, *rows, date="03/14/24", kernel="6.1.0"):
    """Each row is a clock and the percentage in use."""
    lines = [f"{clock}  all  {used:.2f} 0.00 0.00 0.00 0.00 {100 - used:.2f}\n" for clock, used in rows]
    return f"Linux {kernel} (ada) \t{date} \t_x86_64_\t(4 CPU)\n\n{start}  {HEADINGS}\n" + "".join(lines)


def vmstat_row(used, time=""):
    return f" 0  0  0 700000 100000 800000  0  0  0  0  50  90 {used}  0 {100 - used}  0  0 {time}\n"


def words_of(name):
    return [line.replace(";", " ").split() for line in (RECORDED / name).read_text().splitlines()]


class MonitorTest(ProgramTest):
    def read(self, content, *flags, status=0):
        """The content is a path, or what a file holds."""
        path = content if hasattr(content, "parent") else self.write("t", content)
        done = self.call("trace", path, "--json", *flags, status=status)
        self.told = done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    def expect(self, content, *flags, **figures):
        [facts] = self.read(content, *flags)
        for name, figure in figures.items():
            self.assertAlmostEqual(facts[name], figure, places=9, msg=name)

    def refuses(self, content, cause, *flags):
        self.read(content, *flags, status=2)
        self.assertIn(cause, self.told)


class Recorded(MonitorTest):
    def test_one_recording_in_every_format_and_locale(self):
        # Host, interval, date, time, UTC, CPU, %user, %nice, %system, %iowait, %steal, %idle
        rows = [row for row in words_of("sadf-d.txt") if row[5] == "-1"]
        mean = statistics.fmean(1 - (float(row[9]) + float(row[11])) / 100 for row in rows)
        average = next(row for row in words_of("sar.txt") if row[:2] == ["Average:", "all"])
        self.assertAlmostEqual(mean, 1 - (float(average[5]) + float(average[7])) / 100, delta=1e-4)
        names = sorted(RECORDED.glob("sa*"))
        self.assertEqual(len(names), 12)
        for name in names:
            with self.subTest(name.name):
                self.expect(name, samples=40, step=1, period=40, mean=mean)
                self.assertEqual(self.told.count("warning"), int("autumn" in name.name), self.told)

    def test_its_load_averages(self):
        mean = statistics.fmean(float(row[7]) for row in words_of("sadf-d.txt") if row[0] == "ada" and len(row) == 11)
        for name in ("sar.txt", "sadf-d.txt", "sadf-dh.txt", "sadf-j.json"):
            with self.subTest(name):
                self.expect(RECORDED / name, "--values", "load-average", samples=40, mean=mean)

    def test_mpstat(self):
        # Its section of NUMA nodes has a row "all" too, with the same figures.
        rows = [row for row in words_of("mpstat.txt") if row[1:2] == ["all"] and row[0] != "Average:"][::2]
        self.expect(RECORDED / "mpstat.txt", samples=5, step=1,
                    mean=statistics.fmean(1 - (float(row[5]) + float(row[11])) / 100 for row in rows))
        samples = json.loads((RECORDED / "mpstat.json").read_text())["sysstat"]["hosts"][0]["statistics"]
        self.expect(RECORDED / "mpstat.json", samples=3, step=1, mean=statistics.fmean(
            1 - (each["cpu-load"][0]["idle"] + each["cpu-load"][0]["iowait"]) / 100 for each in samples))

    def test_vmstat_over_several_screenfuls(self):
        for name, flags in (("vmstat.txt", ["--step", 1]), ("vmstat-t.txt", [])):
            with self.subTest(name):
                rows = [row for row in words_of(name) if row[0].isdigit()][1:]
                self.expect(RECORDED / name, *flags, samples=49, period=49,
                            mean=statistics.fmean(1 - (int(row[14]) + int(row[15])) / 100 for row in rows))
                self.assertEqual(self.told, "")

    @unittest.skipUnless(FAULTS.is_dir(), f"{FAULTS} is absent")
    def test_sysstats_own_examples(self):
        # %idle and %iowait are 82.88 and 0.12, and then 95.31 and 0.48.
        self.expect(FAULTS / "mpstat-T", samples=2, step=1, mean=(0.17 + 0.0421) / 2)
        # The same recording as sadf-d-qu.csv, whose figures are in SOURCES.md.
        self.expect(FAULTS / "sadf-json", samples=5, step=10, mean=0.19732)


class Sar(MonitorTest):
    def test_a_row_of_zeros_is_a_missing_sample(self):
        text = sar("10:00:01", ("10:10:01", 2), ("10:20:01", 7), ("10:30:01", 2), ("10:40:01", 2))
        text = text.replace("7.00", "0.00").replace("93.00", "0.00")
        self.expect(text, samples=3, max=0.02)
        self.assertIn("t:5: every share of the CPU is 0", self.told)
        self.expect(text, "--step", 600, period=2400)
        self.expect(text.split("%idle\n")[1], samples=3, max=0.02)
        # 980 Gflop at 98% of 1 Gf.
        [record] = self.records({"platform": {"kind": "switch", "workers": 1, "latency": 0}, "strategies": ["static"],
                                 "workload": {"kind": "tasks", "count": 1, "cost": "980Gf"},
                                 "load": [{"kind": "trace", "file": self.write("sar.txt", text)}]})
        self.assertAlmostEqual(record["execution_time"], 1000)

    def test_joined_reports_go_by_the_date_in_the_banner_alone(self):
        for dates in (("12/20/26", "12/23/26"), ("2026年12月20日", "2026年12月23日"), ("31. 12. 2026", "3. 01. 2027")):
            with self.subTest(dates):
                days = [sar("00:00:01", ("01:00:01", 5), ("02:00:01", 5), date=day, kernel="6.12.10") for day in dates]
                self.expect("".join(days), period=3 * 86400 + 2 * 3600)

    def test_a_report_that_begins_before_midnight(self):
        self.expect(sar("23:55:00", ("00:05:00", 5), ("00:15:00", 5))
                    + sar("00:15:00", ("00:25:00", 5), date="03/15/24"), samples=3, period=1800)

    def test_dates_that_cannot_be_read_are_told(self):
        days = [sar("00:00:01", ("01:00:01", 5), ("02:00:01", 5), date=f"{day}. des. 2026") for day in (20, 23)]
        self.expect("".join(days), period=86400 + 2 * 3600)
        self.assertIn("each is taken to follow the one before", self.told)
        self.expect("".join(days), "--time-format", "%d. des. %Y", period=3 * 86400 + 2 * 3600)

    def test_clocks_and_averages_in_other_languages(self):
        for form, average in (("10時{}分01秒", "平均値:"), ("10시 {}분 01초", "평균:"), ("kl. 10.{} +0100", "Gj.snitt:"),
                              ("10:{}:01 a.m. CST", "Moyenne :"), ("下午 10時{}分01秒 HKT", "平均時間：")):
            with self.subTest(form):
                rows = [(form.format(minute), used) for minute, used in ((10, 10), (20, 20), (30, 60))]
                self.expect(sar(form.format("00"), *rows, (average, 99)), samples=3, step=600, mean=0.3)

    def test_clocks_go_back(self):
        clocks = ["02:00:01", "02:20:01", "02:40:01"] * 2
        text = sar("01:40:01", *zip(clocks, range(10, 70, 10)), date="2024-10-27")
        self.expect(text, samples=6, step=1200, period=7200, mean=0.35)
        self.assertIn("t:7: the clock goes back an hour", self.told)
        self.expect(text, "--time-zone", "Europe/Paris", samples=6, period=7200)
        self.assertEqual(self.told, "")
        self.refuses(sar("17:00:00", ("18:00:00", 1), ("07:00:00", 2)), "t:5: this time is before the row above")

    def test_clocks_go_forward(self):
        text = sar("01:20:01", *((clock, 5) for clock in ("01:30:01", "01:40:01", "01:50:01", "03:00:01")),
                   date="2024-03-31")
        self.expect(text, period=6000)
        self.assertIn('set "time_zone"', self.told)
        self.expect(text, "--time-zone", "Europe/Paris", period=2400)

    def test_damage_matters_only_in_a_row_that_is_used(self):
        whole = sar("10:00:01", ("10:10:01", 2), ("10:20:01", 2), ("10:30:01", 2))
        self.expect(whole.replace("10:20:01", "10:10:01 0 0.00 100.00\n10:20:01"), samples=3, mean=0.02)
        self.refuses(whole.replace("10:20:01  all  2.00", "10:20:01  all"), "t:5: this row has 7 cells")
        last_row = whole.index("10:30:01")
        for end in range(last_row, len(whole) - 1, 3):
            with self.subTest(whole[last_row:end]):
                self.expect(whole[:end], samples=2, max=0.02)

    def test_single_cpus_are_not_taken_for_samples_in_turn(self):
        report = sar("10:00:00", ("10:10:00", 10), ("10:10:00", 90), ("10:20:00", 10), ("10:20:00", 90))
        for cpu in "0101":
            report = report.replace("all", cpu, 1)
        self.refuses(report, "without -P", "--step", "600")

    def test_saved_by_a_spreadsheet(self):
        rows = sar("10:00:01", ("10:10:01", 10), ("10:20:01", 30), ("Average:", 20)).splitlines()[2:]
        for separator in ",;\t":
            self.expect("\n".join(separator.join(row.split()) for row in rows), samples=2, step=600, mean=0.2)

    def test_averages_since_boot_are_told(self):
        self.read(sar("10:00:00", ("10:00:00", 5)) + sar("10:05:00", ("10:05:00", 5)))
        self.assertIn("averages since boot", self.told)

    def test_sadf_refuses_a_column_between_repeats(self):
        text = "# hostname;interval;timestamp;CPU;%idle[...];ldavg-1;DEV;tps[...]\nada;1;1709546400;-1;5;0;5;2;sda;7\n"
        self.refuses(text, "without -h", "--values", "load-average")


class Vmstat(MonitorTest):
    def test_the_first_row_is_no_sample(self):
        text = VMSTAT + vmstat_row(10) + vmstat_row(20) + VMSTAT + vmstat_row(30) + vmstat_row(40)
        self.expect(text, "--step", 5, samples=3, mean=0.3)
        self.assertIn("t:7: this row is read as a sample", self.told)
        self.expect(text.replace("swpd", "växl").replace("us sy id wa", "an sy ia vä"), "--step", 5, mean=0.3)
        self.expect(text.replace("  ", "\N{NO-BREAK SPACE} "), "--step", 5, mean=0.3)
        self.refuses((VMSTAT + vmstat_row(10)) * 3, "only the averages since boot", "--step", 5)

    def test_times_tell_a_new_run(self):
        runs = [VMSTAT + vmstat_row(99, f"2024-03-04 10:0{minute}:00") + vmstat_row(10, f"2024-03-04 10:0{minute}:01")
                for minute in (0, 1, 2)]
        self.expect("".join(runs), samples=3, step=60, mean=0.1)

    def test_times_that_another_program_put_in_front(self):
        lines = (VMSTAT + vmstat_row(99) + vmstat_row(10) + vmstat_row(30)).splitlines(keepends=True)
        for stamp in ("2024-03-04 10:0{}:00 ", "Mar 04 10:0{}:00 ", "1709546{}00 "):
            with self.subTest(stamp):
                self.expect("".join(stamp.format(i) + line for i, line in enumerate(lines)), samples=2, mean=0.2,
                            step=60 if ":" in stamp else 100)


class Prometheus(MonitorTest):
    @staticmethod
    def answer(*series):
        result = [{"metric": labels, "values": [[1709546400 + 60 * i, value] for i, value in enumerate(values)]}
                  for labels, values in series]
        return {"status": "success", "data": {"resultType": "matrix", "result": result}}

    def test_a_servers_answer(self):
        # Its counters of idle time grew by 15 s and 45 s a minute.
        facts = self.read(RECORDED / "prometheus.json", "--machine=*", "--values=utilization", "--scale=fraction")
        self.assertEqual([(each["machine"], each["samples"], each["step"], round(each["mean"], 9)) for each in facts],
                         [("ada:9100", 60, 60, 0.75), ("bob:9100", 60, 60, 0.25)])
        self.assertEqual(self.told, "")

    def test_a_series_with_a_missing_sample(self):
        self.expect(self.answer(({"instance": "a"}, ["0.5"] * 3)), samples=3, step=60, mean=0.5)
        self.expect(self.answer(({}, ["0.25", "NaN", "0.75", "0.5"]))["data"]["result"], samples=3, mean=0.5)
        self.assertIn("values[1]", self.told)

    def test_a_series_for_each_machine(self):
        answer = self.answer(*(({"__name__": "node_load1", "instance": name}, [load] * 2)
                               for name, load in (("b:9100", "3"), ("a:9100", "2"))))
        self.refuses(answer, 'set "machine"')
        self.assertEqual([(each["machine"], each["mean"], each["values"]) for each in self.read(answer, "--machine=*")],
                         [("a:9100", 2, "load-average"), ("b:9100", 3, "load-average")])

    def test_what_is_no_load(self):
        self.refuses(self.answer(({"__name__": "node_cpu_seconds_total"}, ["7"])), "is a counter")
        self.refuses(self.answer(({"__name__": "node_memory_Active_bytes"}, ["7"])), "does not sound like the CPU's")
        self.refuses(self.answer(({"mode": "idle"}, ["0.9"])), 'set "values"')
        self.refuses(self.answer(*(({"instance": "a", "cpu": cpu}, ["0.5"]) for cpu in "01")), 'differ in "cpu"')
        self.refuses(self.answer(), "matched no series")
        self.refuses({"status": "error", "errorType": "bad_data", "error": "parse error"}, '"parse error"')


class CloudWatch(MonitorTest):
    @staticmethod
    def page(minutes, values, **keys):
        return {"Id": "m", "Label": "CPUUtilization", "Values": values,
                "Timestamps": [f"2024-03-04T10:0{minute}:00+00:00" for minute in minutes]} | keys

    def test_statistics_have_a_unit_and_no_order(self):
        points = [{"Timestamp": f"2024-03-04T10:0{minute}:00Z", "Average": value, "Maximum": 9, "Unit": "Percent"}
                  for minute, value in ((1, 0.5), (0, 0.4), (2, 0.6))]
        self.expect({"Label": "CPUUtilization", "Datapoints": points}, samples=3, step=60, mean=0.005)
        self.assertEqual(self.told, "")
        self.expect({"Label": "CPUUtilization", "Datapoints": points}, "--column", "Maximum", mean=0.09)
        self.expect(points, mean=0.005)
        self.refuses({"Label": "MemoryUtilization", "Datapoints": points}, 'the metric "MemoryUtilization"')
        self.refuses({"Label": "CPUUtilization", "Datapoints": []}, "found no points")

    def test_a_sum_is_no_load_without_its_count(self):
        def statistics_with(**figures):
            points = [{"Timestamp": f"2024-03-04T10:0{minute}:00Z", "Unit": "Percent"} | figures for minute in (0, 1)]
            return json.dumps({"Label": "CPUUtilization", "Datapoints": points})

        self.expect(statistics_with(Sum=30, SampleCount=5), mean=0.06)
        for figures in ({"Sum": 30}, {"SampleCount": 5}):
            self.refuses(statistics_with(**figures), "ask CloudWatch for the Average")

    def test_data_come_newest_first_and_in_pages(self):
        first = self.page([2, 1], [0.6, 0.5], StatusCode="PartialData")
        self.expect({"MetricDataResults": [first, self.page([0], [0.4], StatusCode="Complete")], "Messages": []},
                    samples=3, step=60, mean=0.005)
        self.assertEqual(self.told, "")
        self.expect({"MetricDataResults": [first]}, samples=2)
        self.assertIn("NextToken", self.told)

    def test_its_text_and_its_consoles_csv_are_in_percent(self):
        self.expect("CPUUtilization\nDATAPOINTS\t0.4\t2024-03-14T10:00:00+00:00\tPercent\n", mean=0.004)
        self.expect("Id,m1\nStatusCode,Complete\nMessages,\nLabel,CPUUtilization\n2024/03/14 10:00:00,0.4\n",
                    mean=0.004)

    def test_several_series(self):
        answer = {"MetricDataResults": [self.page([0], [10], Id="ada"), self.page([0], [20], Id="bob")]}
        self.refuses(answer, 'set "machine"')
        self.expect(answer, "--machine", "bob", mean=0.2)
        self.refuses({"MetricDataResults": [self.page([0, 1], [10])]}, "2 timestamps and 1 value")


if __name__ == "__main__":
    unittest.main()
