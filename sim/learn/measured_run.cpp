#include "sim/learn/measured_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <span>
#include <tuple>
#include <unordered_map>

#include "sim/base/division.hpp"
#include "sim/base/problem.hpp"
#include "sim/base/text.hpp"
#include "sim/learn/task_numbers.hpp"
#include "sim/metrics/statistics.hpp"

namespace loadstone {

namespace {

bool share_no_name(const std::vector<JobLog>& logs) {
    std::unordered_map<std::string_view, const JobLog*> seen_in;
    for (const JobLog& log : logs) {
        for (const Job& job : log.jobs) {
            if (seen_in.try_emplace(job.name, &log).first->second != &log) return false;
        }
    }
    return true;
}

/// Maven and Gradle write a file for each class of tests.
JobLog joined_parts(std::vector<JobLog> logs) {
    Seconds set_up = 0;
    for (JobLog& part : logs) {
        if (part.groups.size() == 1) set_up += spread_set_up(part.jobs, part.stated_time.value_or(0));
    }
    JobLog whole = std::move(logs.front());
    for (JobLog& part : std::span(logs).subspan(1)) {
        for (Job& job : part.jobs) {
            job.host = 0;
            job.group = 0;
            whole.jobs.push_back(std::move(job));
        }
        whole.stated_time = whole.stated_time && part.stated_time
                                ? std::optional(*whole.stated_time + *part.stated_time)
                                : std::nullopt;
        std::ranges::move(part.skipped, std::back_inserter(whole.skipped));
        std::ranges::copy(part.suites, std::back_inserter(whole.suites));
    }
    note_set_up(whole, set_up);
    whole.file += fmt::format(" and {} more", logs.size() - 1);
    whole.assumptions.push_back(
        fmt::format("The {} files share no test, so they are taken as parts of one run.", logs.size()));
    return whole;
}

/// GNU parallel starts a job whenever it can, so if nothing runs for long, it was stopped and resumed.
/// Where a retry shows that it was called again, the shortest wait is a pause.
std::vector<Pause> take_out_pauses(std::vector<Job>& jobs) {
    constexpr Seconds shortest = 1;
    constexpr double times_the_usual = 20;
    std::vector<Seconds> waits{0};
    Seconds latest_end = 0;
    Seconds least_spacing = never;
    for (std::size_t i = 1; i < jobs.size(); ++i) {
        latest_end = std::max(latest_end, jobs[i - 1].start + jobs[i - 1].duration);
        waits.push_back(jobs[i].start - latest_end);
        least_spacing = std::min(least_spacing, jobs[i].start - jobs[i - 1].start);
    }
    const Seconds least = std::max(shortest, times_the_usual * median(waits));
    std::vector<Pause> pauses;
    Seconds paused = 0;
    for (std::size_t i = 1; i < jobs.size(); ++i) {
        // With --delay, slots stand idle too, but each job still starts that long after the one before.
        const bool is_delayed = jobs[i].start - paused - jobs[i - 1].start < 1.25 * least_spacing;
        if (jobs[i].resumes ? waits[i] > 0 : waits[i] > least && !is_delayed) {
            pauses.push_back({waits[i], i});
            paused += waits[i];
        }
        jobs[i].start -= paused;
    }
    return pauses;
}

void find_changes_of_width(MeasuredRun& run) {
    const std::vector<Holding>& all = run.schedule.holdings;
    struct Part {
        std::size_t jobs;
        std::size_t width;
    };
    const auto part_before = [&](std::size_t pause) {
        const std::size_t first = pause == 0 ? 0 : run.pauses[pause - 1].next_job;
        const std::size_t last = pause == run.pauses.size() ? all.size() : run.pauses[pause].next_job;
        const auto part = std::span(all).subspan(first, last - first);
        return Part{part.size(), most_at_once({part.begin(), part.end()}, run.log.resolution)};
    };
    for (std::size_t pause = 0; pause < run.pauses.size(); ++pause) {
        const Part before = part_before(pause);
        const Part after = part_before(pause + 1);
        // A few jobs cannot fill the slots, and short ones may miss a few.
        const Part& narrower = before.width < after.width ? before : after;
        if (narrower.jobs < 2 * narrower.width || 4 * narrower.width > 3 * std::max(before.width, after.width))
            continue;
        run.pauses[pause].width_before = before.width;
        run.pauses[pause].width_after = after.width;
    }
}

void count_slots(MeasuredRun& run) {
    const JobLog& log = run.log;
    std::vector<std::vector<Holding>> by_host(log.hosts.size());
    std::vector<double> work(log.hosts.size());
    for (const Holding& holding : run.schedule.holdings) {
        const Job& job = log.jobs[holding.job];
        by_host[job.host].push_back(holding);
        work[job.host] += job.duration;
    }
    for (const std::vector<Holding>& holdings : by_host)
        run.slots.push_back(holdings.empty() ? 0 : most_at_once(holdings, log.resolution));
    run.at_once = most_at_once(run.schedule.holdings, log.resolution);
    run.schedule.slots = std::max(run.at_once, log.stated_slots);
    const std::size_t on_hosts = std::reduce(run.slots.begin(), run.slots.end());
    run.jobs_roamed = on_hosts > run.schedule.slots || on_hosts < run.at_once;
    if (run.jobs_roamed) {
        run.slots = apportion(run.schedule.slots, work);
    } else if (on_hosts < run.schedule.slots) {
        run.slots = apportion(run.schedule.slots, {run.slots.begin(), run.slots.end()});
    }
}

/// Shares of the cores that were dealt out among the hosts might each be too small for a job.
void pool_hosts(MeasuredRun& run) {
    JobLog& log = run.log;
    log.assumptions.push_back(
        fmt::format("The jobs moved among {}, and never filled them all. The scenario has one host, \"pool\", with the "
                    "most cores that were in use at once.",
                    counted(log.hosts.size(), "host")));
    log.hosts = {"pool"};
    for (Job& job : log.jobs) job.host = 0;
    run.slots = {run.schedule.slots};
    run.jobs_roamed = false;
}

void fit_hosts_to_jobs(MeasuredRun& run) {
    if (run.jobs_roamed) pool_hosts(run);
    // A job that took no time has not been counted.
    for (const Job& job : run.log.jobs) run.slots[job.host] = std::max<std::size_t>(run.slots[job.host], job.cores);
    run.schedule.slots = std::reduce(run.slots.begin(), run.slots.end());
}

/// A log names no slots. Each launch gets the one that has been free the longest, as in the simulation.
void assign_slots(MeasuredRun& run) {
    using FreeSlot = std::pair<Seconds, std::uint32_t>;
    std::vector<std::priority_queue<FreeSlot, std::vector<FreeSlot>, std::greater<>>> pools(run.slots.size());
    const auto pool_of = [&](std::size_t host) -> auto& { return pools[run.jobs_roamed ? 0 : host]; };
    std::uint32_t slot = 0;
    for (std::size_t host = 0; host < run.slots.size(); ++host) {
        for (std::size_t i = 0; i < run.slots[host]; ++i) pool_of(host).emplace(-never, slot++);
    }
    const std::vector<Job>& jobs = run.log.jobs;
    std::vector<std::size_t> firsts;
    for (std::size_t first = 0; first < jobs.size(); first += run.log.batch) firsts.push_back(first);
    std::ranges::stable_sort(firsts, {}, [&](std::size_t first) { return jobs[first].start; });
    Seconds previous = -never;
    Seconds resumed = -never;
    auto pause = run.pauses.begin();
    auto further = std::span(run.schedule.holdings).subspan(jobs.size()).begin();
    for (const std::size_t first : firsts) {
        const Job& job = jobs[first];
        auto& pool = pool_of(job.host);
        auto [free, taken] = pool.top();
        pool.pop();
        const std::span others(further, run.cores_of(job) - 1);
        further += std::ssize(others);
        for (Holding& other : others) {
            std::tie(free, other.slot) = pool.top();
            pool.pop();
        }
        for (const Holding& other : others) pool.emplace(other.end, other.slot);
        Seconds end = 0;
        for (std::size_t i = first; i < std::min(first + run.log.batch, jobs.size()); ++i) {
            run.schedule.holdings[i].slot = taken;
            end = std::max(end, run.schedule.holdings[i].end);
        }
        pool.emplace(end, taken);
        // Once resumed, the tool starts afresh with all its slots free.
        if (pause != run.pauses.end() && pause->next_job == first) {
            ++pause;
            previous = -never;
            resumed = job.start + run.log.resolution;
        }
        if (previous != -never && job.submitted <= std::max(previous, free))
            run.launches.push_back({job.start - previous, free <= resumed ? never : job.start - free});
        previous = job.start;
    }
}

void measure_starts(MeasuredRun& run) {
    std::vector<Job>& jobs = run.log.jobs;
    if (run.log.batch == 1) std::ranges::stable_sort(jobs, {}, &Job::start);
    const Seconds origin = std::ranges::min_element(jobs, {}, &Job::start)->start;
    for (Job& job : jobs) {
        job.start -= origin;
        job.submitted -= origin;
    }
    if (run.log.format == "gnu-parallel") run.pauses = take_out_pauses(jobs);
    run.schedule.holdings.reserve(jobs.size());
    for (std::uint32_t i = 0; i < jobs.size(); ++i) {
        run.schedule.holdings.push_back({.start = jobs[i].start, .end = jobs[i].start + jobs[i].duration, .job = i});
        run.schedule.length = std::max(run.schedule.length, run.schedule.holdings.back().end);
    }
    for (std::size_t i = 0; i < jobs.size() && run.counts_cores; ++i) {
        const Holding first = run.schedule.holdings[i];
        run.schedule.holdings.insert(run.schedule.holdings.end(), jobs[i].cores - 1, first);
    }
    run.time = run.schedule.length;
    find_changes_of_width(run);
    count_slots(run);
    if (run.counts_cores) fit_hosts_to_jobs(run);
    assign_slots(run);
}

/// Some runners stamp a suite when it ends, or when the report is written. Their suites only seem to overlap.
void measure_suites(MeasuredRun& run) {
    const std::vector<SuiteSpan>& suites = run.log.suites;
    const bool are_whole =
        std::ranges::all_of(suites, [](const SuiteSpan& suite) { return suite.start == std::floor(suite.start); });
    const Seconds resolution = are_whole ? 1 : 0.01;
    std::vector<Holding> long_ones;
    Seconds first = never;
    Seconds last = -never;
    Seconds sum = 0;
    for (const auto& [start, duration] : suites) {
        if (duration >= 3 * resolution) long_ones.push_back({start, start + duration});
        first = std::min(first, start);
        last = std::max(last, start + duration);
        sum += duration;
    }
    const std::size_t at_once = most_at_once(long_ones, resolution);
    if (at_once == 1 || at_once == long_ones.size() || last - first > 0.8 * sum) return;
    run.at_once = at_once;
    if (run.time.value_or(sum) > 0.99 * sum) run.time = last - first;
}

/// One slot for each host, or as many more as the suites' overlap shows, or as the stated time needs.
void guess_slots(MeasuredRun& run) {
    constexpr double rounding = 0.02;
    constexpr double most_slots = 1e6;
    const JobLog& log = run.log;
    if (log.stated_time > 0.0) run.time = log.stated_time;
    measure_suites(run);
    const double needed = run.time ? std::ceil(run.total_work() / *run.time - rounding) : 1;
    run.schedule.slots =
        std::max({log.hosts.size(), run.at_once, log.stated_slots,
                  static_cast<std::size_t>(std::min({needed, most_slots, static_cast<double>(log.jobs.size())}))});
    run.slots = apportion(run.schedule.slots, std::vector<double>(log.hosts.size(), 1));
}

/// Those that the log states; or else the fewest that the widest job and the stated time need.
void take_stated_cores(MeasuredRun& run) {
    constexpr double most_cores = 1e6;
    const JobLog& log = run.log;
    run.time = log.stated_time;
    run.slots = log.stated_cores;
    if (run.slots.empty()) {
        const double widest = std::ranges::max_element(log.jobs, {}, &Job::cores)->cores;
        const double needed = std::min(most_cores, std::ceil(run.total_work() / run.time.value_or(never)));
        run.slots = {static_cast<std::size_t>(std::max(widest, needed))};
    }
    run.schedule.slots = std::reduce(run.slots.begin(), run.slots.end());
}

/// Jobs that all take as many cores need no count of them: a slot is that many.
bool cores_count(const std::vector<JobLog>& logs) {
    constexpr double most_held_cores = 5e6;     // Each is a holding here, and a chunk in the replay
    constexpr std::size_t most_jobs = 200'000;  // A workflow's task takes far more memory than a row of a table
    if (logs.front().format == "wfformat") return true;
    bool differ = false;
    for (const JobLog& log : logs) {
        double held = 0;
        for (const Job& job : log.jobs) {
            held += job.cores;
            differ = differ || job.cores != logs.front().jobs.front().cores;
        }
        if (!log.has_starts || log.batch > 1 || held > most_held_cores || log.jobs.size() > most_jobs) return false;
    }
    return differ;
}

MeasuredRun measure_run(JobLog log, bool is_workflow = false, bool counts_cores = false) {
    MeasuredRun run{std::move(log), is_workflow, counts_cores};
    if (run.total_work() == 0)
        throw InputError({run.log.file}, "every job took 0 s, so there is nothing to learn; record finer times");
    if (run.log.has_starts) {
        measure_starts(run);
    } else if (counts_cores) {
        take_stated_cores(run);
    } else {
        guess_slots(run);
    }
    if (run.log.format == "table" && run.log.has_names && run.log.hosts.size() > 1) {
        run.by_name.resize(run.log.jobs.size());
        std::iota(run.by_name.begin(), run.by_name.end(), 0);
        std::ranges::stable_sort(run.by_name, natural_less,
                                 [&](std::uint32_t job) -> std::string_view { return run.log.jobs[job].name; });
    }
    return run;
}

}  // namespace

Seconds MeasuredRun::total_work() const {
    Seconds total = 0;
    for (const Job& job : log.jobs) total += job.duration * cores_of(job);
    return total;
}

Seconds MeasuredRun::arrival_of(const Job& job) const {
    if (!is_workflow || log.graph || log.format == "nextflow") return 0;
    return std::max(0.0, job.submitted - static_cast<Seconds>(job.held));
}

bool MeasuredRun::has_arrivals() const {
    return std::ranges::any_of(log.jobs, [this](const Job& job) { return arrival_of(job) > 0; });
}

bool MeasuredRun::backfills() const {
    if (!counts_cores || !log.has_starts || log.format == "nextflow") return true;
    std::vector<const Job*> listed(log.jobs.size());
    for (const Job& job : log.jobs) listed[job.listed] = &job;
    const Job* latest = listed.front();
    for (const Job* job : listed) {
        if (job->start + log.resolution < latest->start && latest->submitted <= job->start) return true;
        if (job->start > latest->start) latest = job;
    }
    return false;
}

std::size_t MeasuredRun::width() const { return std::min(std::ranges::max(slots), at_once > 0 ? at_once : workers()); }

bool are_workflows(const std::vector<JobLog>& logs) { return logs.front().format == "ninja" || cores_count(logs); }

std::vector<MeasuredRun> measure_runs(std::vector<JobLog> logs) {
    std::vector<MeasuredRun> runs;
    if (logs.size() > 1 && logs.front().format == "junit" && share_no_name(logs)) {
        runs.push_back(measure_run(joined_parts(std::move(logs))));
    } else {
        const bool is_workflow = are_workflows(logs);
        const bool counts_cores = cores_count(logs);
        for (JobLog& log : logs) runs.push_back(measure_run(std::move(log), is_workflow, counts_cores));
    }
    number_tasks_of_each_work(runs);
    return runs;
}

}  // namespace loadstone
