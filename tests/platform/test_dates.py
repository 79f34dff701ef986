"""Zones, and dates without a year, in load and failure traces."""

import json
import unittest

from harness import ProgramTest

HOUR = 3600
DAY = 86400


class DateTest(ProgramTest):
    def facts(self, text, *flags, status=0):
        done = self.call("trace", self.write("t.csv", text), "--json", *flags, status=status)
        self.told = done.stderr
        return json.loads(done.stdout) if status == 0 else None

    def step(self, first, second, *flags):
        return self.facts(f"time,cpu %\n{first},10\n{second},20\n", *flags)["step"]

    def refuses(self, times, cause, *flags):
        self.facts("time,cpu %\n" + "".join(f"{time},10\n" for time in times), *flags, status=2)
        self.assertIn(cause, self.told)


class Zones(DateTest):
    def test_an_offset_is_never_part_of_a_number(self):
        for row in ("{} +0100,{}", "{} -0500,{}", "{} +01,{}", "{} +05:30,{}", "{} +0100 CET,{}", "{} GMT+1,{}",
                    "{} +0100 {}", "{} -03 {}", "{},+0100,{}", "{}+01:00[Europe/Paris],{}", "{} AM +0100,{}"):
            with self.subTest(row):
                rows = [row.format(f"2024-03-01 {clock}", used)
                        for clock, used in (("01:58:00", 10), ("01:59:00", 20), ("02:00:00", 90))]
                facts = self.facts("\n".join(rows))
                self.assertEqual(facts["step"], 60)
                self.assertAlmostEqual(facts["mean"], 0.4)

    def test_a_column_of_zones_may_stand_anywhere(self):
        for winter, summer in (("CET", "CEST"), ("+01:00", "+02:00")):
            rows = [f"2024-03-31 01:40,10,{winter}", f"2024-03-31 01:50,20,{winter}", f"2024-03-31 03:00,90,{summer}"]
            self.assertEqual(self.facts("\n".join(["time,cpu %,tz", *rows]))["period"], 1800)

    def test_an_outage_that_ends_before_it_begins_is_told(self):
        self.facts("time,host,state\n2024-10-27 02:50,a,down\n2024-10-27 02:10,a,up\n")
        self.assertRegex(self.told, 't.csv:3: .*out of order.*"time_zone"')

    def test_a_change_of_zone(self):
        # Each pair is a minute apart, where summer time begins.
        for first, second in (("2024-03-31 01:59 +0100", "2024-03-31 03:00 +0200"),
                              ("2024-03-31 00:59 GMT", "2024-03-31 02:00 IST"),
                              ("2024-09-29 01:59 NZST", "2024-09-29 03:00 NZDT"),
                              ("2024-03-10 01:59 CST", "2024-03-10 03:00 CDT"),
                              ("2024-03-10 06:59 UTC", "2024-03-10 03:00 EDT"),
                              ("2024-03-31 01:59 Europe/Paris", "2024-03-31 03:00 Europe/Paris")):
            with self.subTest(first):
                self.assertEqual((self.step(first, second), self.told), (60, ""))
        text = "time,zone,cpu %\n2024-03-31 01:59,+0100,10\n2024-03-31 03:00,+0200,20\n"
        self.assertEqual(self.facts(text)["step"], 60)
        self.assertEqual(self.step("31_03_24 01:59 CET", "31_03_24 03:00 CEST", "--time-format=%d_%m_%y %R %Z"), 60)

    def test_an_abbreviation_of_several_zones(self):
        times = ("2024-01-10 10:00 UTC", "2024-01-10 18:01 CST")
        self.step(*times)
        self.assertIn('set "time_zone"', self.told)
        self.assertEqual(self.step(*times, "--time-zone", "Asia/Shanghai"), 60)

    def test_local_times_in_a_given_zone(self):
        clocks = ["01:30", "02:00", "02:30", "02:00", "02:30", "03:00"]
        rows = [f"2024-10-27 {clock},{used}\n" for used, clock in enumerate(clocks)]
        self.facts("time,cpu %\n" + "".join(rows), status=2)
        self.assertIn("--time-zone", self.told)
        for ordered in (rows, rows[::-1]):
            facts = self.facts("time,cpu %\n" + "".join(ordered), "--time-zone", "Europe/Paris")
            self.assertEqual((facts["samples"], facts["period"]), (6, 3 * HOUR))
        outage = "2024-10-27 02:50,a,down\n2024-10-27 02:50,b,down\n2024-10-27 02:10,a,up\n2024-10-27 02:10,b,up\n"
        self.assertEqual(self.facts(outage, "--time-zone", "Europe/Paris")["down"], 2 * 20 * 60)

    def test_what_a_zone_cannot_settle(self):
        self.refuses(["2024-03-31 02:30"], "the clocks of Europe/Paris skip", "--time-zone", "Europe/Paris")
        self.refuses(["2024-03-31 02:30"], 'did you mean "Europe/Paris"', "--time-zone", "Europe/Pariss")
        self.refuses(["02:30"], "has no dates", "--time-zone", "Europe/Paris")
        self.refuses(["Mar 31 01:30"], 'set "year"', "--time-zone", "Europe/Paris")
        self.refuses(["2024-03-01 10:00-10:05", "2024-03-01 10:05-10:10"], "t.csv:2")


class Years(DateTest):
    def test_an_outage_over_new_year(self):
        down, up = "Dec 31 23:00:00,a,down\n", "Jan 1 01:00:00,a,up\n"
        self.assertEqual((self.facts("time,host,state\n" + down + up)["down"], self.told), (2 * HOUR, ""))
        by_host = "time,host,state\nJan 1 00:00:00,b,down\nJan 1 00:30:00,b,up\n" + down + up
        self.assertEqual(self.facts(by_host)["down"], 2.5 * HOUR)
        self.assertIn('from "Dec 31 23:00:00" to "Jan 1 01:00:00"', self.told)
        self.assertEqual(self.step("12-31 23:59", "01-01 00:00", "--time-format", "%m-%d %H:%M"), 60)

    def test_newest_first(self):
        self.assertEqual(self.facts("time,cpu %\nJan 1 00:01,1\nJan 1 00:00,2\nDec 31 23:59,3\n")["period"], 180)

    def test_a_log_of_several_years(self):
        months = "Jan Apr Jul Oct Jan Apr Jul Oct Jan".split()
        text = "".join(f"{month} 1 00:00,a,down\n" for month in months)
        self.assertEqual(self.facts(text, "--year", 2023)["last_event"], (365 + 366) * DAY)

    def test_a_long_gap_is_told(self):
        self.assertEqual(self.step("Mar 1 00:00", "Dec 1 00:00"), 275 * DAY)
        self.assertIn("are taken to run for 275 days", self.told)

    def test_the_29th_of_february(self):
        facts = self.facts("time,cpu %\nFeb 28 23:59:00,10\nFeb 29 00:00:00,20\nFeb 29 00:01:00,80\n")
        self.assertEqual((facts["samples"], facts["period"], self.told), (3, 180, ""))
        self.assertEqual(self.step("Dec 31 00:00", "Feb 29 00:00"), 60 * DAY)
        self.assertEqual(self.step("Feb 28 12:00", "Mar 1 12:00"), DAY)
        self.assertIn('set "year"', self.told)
        self.assertEqual((self.step("Feb 28 12:00", "Mar 1 12:00", "--year", 2024), self.told), (2 * DAY, ""))
        self.refuses(["Feb 29 12:00"], "a year with no such day", "--year", 2023)

    def test_times_of_day_in_a_given_format_pass_midnight(self):
        self.assertEqual(self.step("23h59", "00h00", "--time-format", "%Hh%M"), 60)

    def test_a_log_that_is_grouped_by_host_stays_in_its_year(self):
        rows = ["Jan 10 00:00,a,down", "Jan 11 00:00,a,up", "Sep 1 00:00,a,down", "Sep 2 00:00,a,up",
                "Jan 12 00:00,b,down", "Jan 13 00:00,b,up"]
        self.assertEqual(self.facts("\n".join(["time,host,state", *rows]), "--year", "2023")["last_event"], 235 * DAY)


if __name__ == "__main__":
    unittest.main()
