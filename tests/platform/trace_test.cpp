#include "sim/base/text.hpp"
#include "sim/platform/traces/load_trace.hpp"
#include "sim/settings/checking.hpp"
#include "sim/settings/json.hpp"
#include "support/testing.hpp"

namespace loadstone {
namespace {

struct ReadTrace {
    LoadTrace trace;
    std::string warnings;
};

/// `keys` begin with a comma.
ReadTrace read_trace(std::string_view text, std::string_view keys = "", const std::string& name = "t.csv") {
    const Lab lab;
    lab.write(name, text);
    Problems problems;
    const std::string written = fmt::format(R"({{"kind": "trace", "file": "{}"{}}})", name, keys);
    const Value settings =
        check(shape::kinded(load_kinds()), parse_json(written, Origin("s.json", lab.folder())), problems);
    problems.throw_if_any();
    Inputs inputs;
    ReadTrace read{read_load_traces({settings, inputs}).at(0), ""};
    for (const Problem& warning : inputs.warnings().all()) read.warnings += warning.cause + '\n';
    return read;
}

/// Every test's trace has these values, at 0, 60 and 180 s.
void check_the_usual(const LoadTrace& trace, Meaning meaning = Meaning::utilization) {
    const std::vector<Step> expected{{0, 0.125}, {60, 0.5}, {180, 0.75}};
    REQUIRE(trace.samples.size() == expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        CHECK(trace.samples[i].time == about(expected[i].time));
        CHECK(trace.samples[i].value == about(expected[i].value));
    }
    CHECK(trace.meaning == meaning);
}

constexpr std::string_view sar_report = R"(Linux 6.1.0 (ada) 	03/01/25 	_x86_64_	(2 CPU)

11:58:00 PM     CPU     %user     %nice   %system   %iowait    %steal     %idle
11:59:00 PM     all     10.00      0.00      2.50      7.50      0.00     80.00
11:59:00 PM       0     20.00      0.00      5.00     15.00      0.00     60.00
12:00:00 AM     all     50.00      0.00      0.00     50.00      0.00      0.00
12:00:00 AM       0     99.00      0.00      0.00      1.00      0.00      0.00
Average:        all     30.00      0.00      1.25     28.75      0.00     40.00

12:00:30 AM  LINUX RESTART	(2 CPU)

12:01:00 AM     CPU     %user     %nice   %system   %iowait    %steal     %idle
12:02:00 AM     all     70.00      0.00      0.00      0.00      5.00     25.00

11:58:00 PM   runq-sz  plist-sz   ldavg-1   ldavg-5  ldavg-15   blocked
11:59:00 PM         1       200     0.125      9.00      9.00         0
12:00:00 AM         1       200      0.50      9.00      9.00         0
12:02:00 AM         1       200      0.75      9.00      9.00         0
Average:            1       200      0.46      9.00      9.00         0
)";

}  // namespace

TEST_CASE("a trace reads the same however it was saved") {
    const std::string text = GENERATE(
        as<std::string>(), "time,value\n0,12.5\n60,50\n180,75\n", "0,0.125\n60,0.5\n180,0.75\n",
        "\xEF\xBB\xBFTIME;CPU\r\n0;12,5 %\r\n60;50 %\r\n180;75\u00A0%\r\n", "t\tusage\n1000\t.125\n1060\t.5\n1180\t.75",
        "Host 7, 2025\nInterval,60\n\ntime,cpu\ns,%\n0,12.5\n,\n60,50\ntime,cpu\n180,75\nAverage,45.8\n",
        "time [min] | mem % | cpu %\n0 | 1 | 12.5\n1 | 2 | 50\n3 | 3 | 75\n", "Load in 2025\n0 12,5\n60 50\n180 75\n",
        "# time utilization\n0 0.125\n60 0.5\n180 0.75\n", ",time,cpu\n0,0,12.5\n1,60,50\n2,180,75\n",
        ",0\n2025-03-01 10:00,12.5\n2025-03-01 10:01,50\n2025-03-01 10:03,75\n",
        "time,%user,%system,%iowait\n0,10,2.5,9\n60,25,25,9\n180,5,70,9\n",
        "time,freebsd CPU usage\n0,12.5\n60,50\n180,75\n", "time,cpu\n180,75\n60,50\n0,12.5\n",
        "time,cpu\n0,12.5\n60,50\n60,50\n120,\n180,75\n",
        "Timestamp [ms];\tCPU cores;\tCPU usage [MHZ];\tCPU usage [%]\n1400000000;\t2;\t650;\t12.5\n"
        "1400000060;\t2;\t2600;\t50\n1400000180;\t2;\t3900;\t75\n",
        R"({"Datapoints": [{"Timestamp": "2025-03-01T00:01:00Z", "Average": 50, "Maximum": 99, "Unit": "Percent"},
            {"Timestamp": "2025-03-01T00:00:00Z", "Average": 12.5, "Maximum": 99, "Unit": "Percent"},
            {"Timestamp": "2025-03-01T00:03:00Z", "Average": 75, "Maximum": 99, "Unit": "Percent"}]})",
        "Date;Time;CPU\n28.02.2025;23:59;12,5\n01.03.2025;00:00;50\n01.03.2025;00:02;75\n",
        "date time cpu\n2025-02-28 23:59:00 12.5\n2025-03-01 00:00:00 50\n2025-03-01 00:02:00 75\n");
    INFO(text);
    check_the_usual(read_trace(text).trace);
}

TEST_CASE("a trace's times may be written in any usual way") {
    const std::string times = GENERATE(
        as<std::string>(), "1740787140|1740787200|1740787320", "1740787140000|1740787200000|1740787320000",
        "1740787140000000000|1740787200000000000|1740787320000000000", "23:59|00:00|00:02", "59:00.0|00:00.0|02:00.0",
        "0959|1000|1002", "0s|1min|180 s",
        "2025-03-30T01:59:00.5+01:00|2025-03-30T03:00:00.5+02:00|2025-03-30T01:02:00.5Z",
        "1/31/25 11:59 PM|2/1/25 12:00 AM|2/1/25 12:02 AM", "01/02/2025 23:59|02/02/2025 00:00|02/02/2025 00:02",
        "02/01/2025 23:59|02/02/2025 00:00|02/02/2025 00:02", "20250228235900|20250301000000|20250301000200",
        "Sun Oct 26 02:59:00 CEST 2025|Sun Oct 26 02:00:00 CET 2025|Sun Oct 26 02:02:00 CET 2025",
        "28-Feb-2025 23:59|01-Mar-2025 00:00|01-Mar-2025 00:02", "45716.99930556|45717|45717.00138889");
    INFO(times);
    const std::vector<std::string_view> each = split(times, '|');
    check_the_usual(
        read_trace(fmt::format("timestamp,cpu %\n{},12.5\n{},50\n{},75\n", each[0], each[1], each[2])).trace);
}

TEST_CASE("of a report, the rows for all CPUs count, I/O wait is idle, and times wrap at midnight") {
    std::string text(sar_report);
    if (GENERATE(false, true)) std::ranges::replace(text, '.', ',');
    const ReadTrace read = read_trace(text);
    check_the_usual(read.trace);
    CHECK(read.warnings.empty());
    check_the_usual(read_trace(text, R"(, "values": "load-average")").trace, Meaning::load_average);
    check_the_usual(read_trace(text, R"(, "column": "ldavg-1")").trace, Meaning::load_average);
    CHECK(read_trace(text, R"(, "values": "availability")").trace.samples[0].value == about(0.875));
    CHECK(read_trace(text, R"(, "column": "%idle")").trace.meaning == Meaning::availability);
}

TEST_CASE("joined reports keep their dates") {
    const auto day = [](std::string_view date) {
        return fmt::format("Linux 6.1 (ada) {}\n09:00:00 CPU %user %idle\n09:10:00 all 1 99\n17:10:00 all 1 99\n",
                           date);
    };
    CHECK(read_trace(day("03/03/25") + day("03/05/25")).trace.samples.at(2).time == 2 * 86400);
}

TEST_CASE("what is guessed gets a warning") {
    CHECK_THAT(read_trace("time,CPU frei %\n0,5\n").warnings, says(R"(set "values")"));
    CHECK_THAT(read_trace("time,box,cpu %\n0,a,5\n1,b,9\n60,a,5\n61,b,9\n").warnings, says(R"(set "machine_column")"));
    CHECK_THAT(read_trace("time,cpu %\n0.375,5\n0.378,9\n").warnings, says(R"(set "time_unit")"));
    CHECK(read_trace("cpu %\n10\n\"\"\n40\n", R"(, "step": 300)").trace.period == 900);
}

TEST_CASE("sadf and reports without their headings are known by their layout") {
    const std::string rows =
        "ada;60;2025-03-01 10:00:00 UTC;-1;10.00;0.00;2.50;7.50;0.00;80.00\n"
        "ada;60;2025-03-01 10:01:00 UTC;-1;50.00;0.00;0.00;50.00;0.00;0.00\n"
        "ada;60;2025-03-01 10:03:00 UTC;-1;70.00;0.00;0.00;0.00;5.00;25.00\n";
    check_the_usual(read_trace("# hostname;interval;timestamp;CPU;%user;%nice;%system;%iowait;%steal;%idle\n" + rows +
                               "ada;-1;2025-03-01 10:04:00 UTC;LINUX-RESTART\t(2 CPU)\n")
                        .trace);
    check_the_usual(read_trace(rows).trace);
    CHECK_THAT(read_trace(rows).warnings, says("it has no header"));
    const std::string averages =
        GENERATE(as<std::string>(), "10:00:00 1 200 0.25 9.00 9.00 0\n10:01:00 1 200 2.50 9.00 9.00 0\n",
                 "1740787140 0.25 9.00 9.00 1/200 77\n1740787200 2.50 9.00 9.00 1/200 78\n",
                 " 10:00:00 up 3 days,  2:01,  1 user,  load average: 0,25, 9,00, 9,00\n 10:01:00 up 3 days, 2:02, 1 "
                 "user, load average: 2,50, 9,00, 9,00\n");
    const LoadTrace trace = read_trace(averages).trace;
    CHECK((trace.meaning == Meaning::load_average && trace.step == 60 && trace.samples.at(1).value == 2.5));
}

TEST_CASE("load is never taken for availability, nor the other way") {
    const std::string rows = "0 0.125\n60 0.5\n180 0.75\n";
    for (const std::string heading : {"available", "CPU_Idle", "free"})
        check_the_usual(read_trace(fmt::format("time {}\n{}", heading, rows)).trace, Meaning::availability);
    check_the_usual(read_trace(rows, "", "a.profile").trace, Meaning::availability);
    check_the_usual(read_trace("PERIODICITY 200\n" + rows).trace, Meaning::availability);
    check_the_usual(read_trace(rows, R"(, "values": "utilization")").trace);
    CHECK_THAT(read_trace("time value\n" + rows).warnings, says("taken for the share of the CPU in use"));
    CHECK_THAT(read_trace("time idle\n" + rows, R"(, "values": "utilization")").warnings,
               says("sounds like availability"));
    for (const std::string& text : {rows, "time speed\n" + rows, "CPU availability of one host\ntime value\n" + rows,
                                    std::string("time,load\n0,2.5\n")})
        CHECK_THROWS_WITH(read_trace(text), says(R"(set "values")"));
}

TEST_CASE("percent or fraction is decided by the key or the heading, else by the values with a warning") {
    CHECK(read_trace("time,cpu %\n0,0.5\n").trace.samples[0].value == about(0.005));
    CHECK(read_trace("time,cpu %\n0,0.5\n").warnings.empty());
    CHECK(read_trace("time,cpu\n0,0.5\n", R"(, "scale": "percent")").trace.samples[0].value == about(0.005));
    CHECK_THAT(read_trace("time,cpu\n0,0.5\n").warnings, says("taken for fractions"));
    CHECK(read_trace("time,cpu %\n0,120\n1,-3\n2,5\n").warnings ==
          "2 of its 3 values are outside 0 to 100%, and clamped\n");
}

TEST_CASE("a trace that could be misread is refused, with the key to set") {
    const auto [text, message] = GENERATE(table<std::string, std::string>(
        {{"5\n7\n", R"(set "step")"},
         {"7 5\n3 6\n", R"(set "column")"},
         {"time,cpu0,cpu1\n0,1,2\n", R"(set "column")"},
         {"time,cpu01,gpu01\n0,1,2\n", R"(set "column")"},
         {"time,node1 load avg,node2 load avg\n0,1,2\n", R"(set "column")"},
         {"time,100 - idle\n0,5\n", R"(set "values")"},
         {"time,Average load (%)\n0,50\n", R"(set "values")"},
         {"time,mem,disk\n0,1,2\n", R"(set "column")"},
         {"sample,cpu\n1,5\n2,6\n3,7\n", R"(set "step")"},
         {"host,time,cpu\na,0,5\nb,9,7\n", R"(set "machine")"},
         {"m1,0,5\nm2,9,7\n", R"(set "machine")"},
         {"time,cpu\n0,5\n9,6\n0,7\n9,8\n", R"(set "machine_column")"},
         {"time,cpu\n0,2600\n", R"("scale")"},
         {"time,cpu\n0,50%\n1,0.5\n", R"(set "scale")"},
         {"time,cpu\n10:00,5\n09:00,6\n", R"(t.csv:3: "09:00")"},
         {"time,cpu\n2025-04-30,5\n2025-04-31,6\n", R"(t.csv:3: "2025-04-31")"},
         {"time,cpu %\n0,5\n1,n/a\n", R"(t.csv:3: "n/a" in column "cpu %" is not a number)"},
         {"time mem cpu\n0 1 2\n1 2\n2 3 4\n", "t.csv:3: this row has 2 cells"},
         {"0,add,a\n", R"(name it under "failures")"},
         {std::string(sar_report) + "Linux 6.1.0 (bob) 03/01/25\n", R"(set "file")"}}));
    INFO(text);
    CHECK_THROWS_WITH(read_trace(text), says(message));
}

TEST_CASE("keys settle what a file leaves open") {
    check_the_usual(read_trace("b,0,9,9\na,0,9,12.5\na,60000,9,50\na,180000,9,75\n",
                               R"(, "machine": "a", "column": 4, "time_unit": "ms")")
                        .trace);
    check_the_usual(
        read_trace("cpu,when\n12.5,10h00\n50,10h01\n75,10h03\n", R"(, "time_column": "when", "time_format": "%Hh%M")")
            .trace);
    CHECK(read_trace("5\n7\n", R"(, "step": "5m")").trace.period == 600);
    CHECK(read_trace("cpu,mem\n5,1\n7,1\n", "", "usage_grouped_30_seconds.csv").trace.step == 30);
}

}  // namespace loadstone
