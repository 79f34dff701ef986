#include "sim/metrics/summary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace loadstone {
namespace {

bool is_tie(const std::vector<Seconds>& times, const std::vector<Seconds>& leaders) {
    std::size_t only_leader = 0;
    std::size_t only_it = 0;
    Seconds longest = 0;
    for (std::size_t trial = 0; trial < times.size(); ++trial) {
        only_leader += times[trial] == never && leaders[trial] != never ? 1U : 0U;
        only_it += times[trial] != never && leaders[trial] == never ? 1U : 0U;
        if (leaders[trial] != never) longest = std::max(longest, leaders[trial]);
    }
    const std::optional<Estimate> gap = paired_difference(times, leaders);
    if (only_leader == times.size() || sign_test_rejects(only_leader, only_it)) return false;
    if (!gap) return only_leader > 0;
    // Of several trials, one that both finished shows nothing. Two schedules of the same length can round differently.
    return gap->low().value_or(times.size() == 1 ? gap->mean : 0) <= longest * 1e-9;
}

void add_choices(ChoiceTally& tally, const Result& result) {
    if (result.choices.empty()) return;
    const Choice& first = result.choices.front();
    ++tally.first_choices[first.name];
    if (std::ranges::any_of(result.choices,
                            [&first](const Choice& later) { return later.candidate != first.candidate; }))
        ++tally.changed;
    if (result.status != Status::ok || !result.figures.predicted_time) return;
    ++tally.predictions;
    tally.predicted_sum += *result.figures.predicted_time;
}

}  // namespace

std::optional<Estimate> paired_difference(const std::vector<Seconds>& times, const std::vector<Seconds>& best) {
    std::vector<Seconds> differences;
    for (std::size_t trial = 0; trial < times.size() && trial < best.size(); ++trial) {
        if (times[trial] != never && best[trial] != never) differences.push_back(times[trial] - best[trial]);
    }
    return estimate(differences);
}

Seconds ranked_time(const Result& result, RankBy rank_by) {
    const RunFigures& figures = result.figures;
    if (result.status != Status::ok) return never;
    const bool by_response = rank_by == RankBy::response_if_any && figures.requests_failed;
    return (by_response ? figures.mean_response_time : figures.execution_time).value_or(never);
}

bool PointSummary::has_errors() const {
    return std::ranges::any_of(strategies,
                               [](const StrategySummary& strategy) { return strategy.count(Status::error) > 0; });
}

void PointTally::add(std::size_t strategy, const std::string& label, const Result& result, RankBy rank_by) {
    if (strategy == strategies_.size()) strategies_.push_back({{label}});
    Trials& trials = strategies_.at(strategy);
    ++trials.summary.trials;
    ++trials.summary.by_status[static_cast<std::size_t>(result.status)];
    add_choices(trials.summary.choices, result);
    trials.times.push_back(ranked_time(result, rank_by));
    const std::optional<std::size_t> failed = result.figures.requests_failed;
    by_response_ = by_response_ || (failed && rank_by == RankBy::response_if_any);
    trials.failures.push_back(failed && result.status == Status::ok ? static_cast<double>(*failed) : never);
    if (result.status != Status::ok) {
        if (trials.summary.first_reason.empty()) trials.summary.first_reason = result.reason;
        return;
    }
    if (failed) add_requests(trials, result.figures);
    if (trials.times.back() == never) {
        ++trials.summary.unserved;
        return;
    }
    if (result.figures.answer) answers_.insert(*result.figures.answer);
    trials.bound_sum += result.figures.lower_bound.value_or(0);
    if (result.figures.resource_efficiency) {
        trials.efficiency_sum += *result.figures.resource_efficiency;
        ++trials.efficiencies;
    }
}

void PointTally::add_requests(Trials& trials, const RunFigures& figures) {
    const auto take = [](double& mean, auto value, std::size_t count) {
        mean += (static_cast<double>(value) - mean) / static_cast<double>(count);
    };
    RequestMeans& means = trials.summary.requests ? *trials.summary.requests : trials.summary.requests.emplace();
    const std::size_t count = trials.summary.count(Status::ok);
    take(means.failed, figures.requests_failed.value_or(0), count);
    take(means.timeouts, figures.timeouts.value_or(0), count);
    take(means.discovery_messages, figures.discovery_messages.value_or(0), count);
    if (!figures.mean_response_time) return;
    if (++trials.serving == 1) means.response_time = means.search_time = 0;
    take(*means.response_time, *figures.mean_response_time, trials.serving);
    take(*means.search_time, figures.mean_search_time.value_or(0), trials.serving);
}

bool PointTally::fails_more(std::size_t strategy, std::size_t than) const {
    const std::optional<Estimate> gap = paired_difference(strategies_[strategy].failures, strategies_[than].failures);
    return by_response_ && gap && gap->low().value_or(gap->mean) > 0;
}

PointSummary PointTally::summarise() const {
    PointSummary point;
    point.by_response = by_response_;
    if (answers_.size() == 1) point.answer = *answers_.begin();
    for (const Trials& trials : strategies_) {
        StrategySummary& summary = point.strategies.emplace_back(trials.summary);
        std::vector<Seconds> finished = trials.times;
        std::erase(finished, never);
        if (finished.empty()) continue;
        summary.time = estimate(finished);
        summary.min = std::ranges::min(finished);
        summary.max = std::ranges::max(finished);
        if (!by_response_) summary.lower_bound = trials.bound_sum / static_cast<double>(finished.size());
        if (trials.efficiencies > 0 && !by_response_)
            summary.resource_efficiency = trials.efficiency_sum / static_cast<double>(trials.efficiencies);
        summary.median = median(std::move(finished));
    }
    point.ranking.resize(strategies_.size());
    std::iota(point.ranking.begin(), point.ranking.end(), 0);
    std::ranges::stable_sort(point.ranking, [&point](std::size_t a, std::size_t b) {
        const StrategySummary& first = point.strategies[a];
        const StrategySummary& second = point.strategies[b];
        if (first.finished() != second.finished()) return first.finished() > second.finished();
        if (point.by_response && first.time && second.time &&
            std::abs(first.requests->failed - second.requests->failed) > 1e-9)
            return first.requests->failed < second.requests->failed;
        return first.time && second.time && first.time->mean < second.time->mean;
    });
    const std::size_t best = point.ranking.front();
    std::size_t previous = best;
    for (const std::size_t index : point.ranking) {
        StrategySummary& summary = point.strategies[index];
        const std::vector<Seconds>& times = strategies_[index].times;
        summary.behind_best = paired_difference(times, strategies_[best].times);
        if (index == best) continue;
        summary.fails_more = fails_more(index, best);
        summary.ties_with_best = !summary.fails_more && is_tie(times, strategies_[best].times);
        summary.ties_with_previous = !fails_more(index, previous) && is_tie(times, strategies_[previous].times);
        previous = index;
    }
    return point;
}

}  // namespace loadstone
