#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/base/text.hpp"
#include "sim/report/page/findings.hpp"
#include "sim/report/phrases.hpp"

namespace loadstone {
namespace {

/// A factor this far from 1 is worth a mention.
constexpr double telling_factor = 1.08;
constexpr double saturated = 0.8;

std::string whole_percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

/// Three digits are enough for a sentence.
std::string rough(Seconds time) { return seconds_text(parse_number(fmt::format("{:.3g}", time)).value_or(time)); }

std::string why_share_was_late(const Straggler& last, Seconds length) {
    std::vector<std::pair<double, std::string>> factors{
        {last.work_over_plan,
         fmt::format("it was given {} more work than planned", whole_percent(last.work_over_plan - 1))},
        {last.expected_availability / last.availability,
         fmt::format("it got {} of its CPU, where {}", whole_percent(last.availability),
                     last.had_forecast ? whole_percent(last.expected_availability) + " was forecast"
                                       : "the others got " + whole_percent(last.expected_availability))},
        {length / (length - last.first_start), fmt::format("it could start only at {}", rough(last.first_start))}};
    if (!last.had_forecast) {
        factors.emplace_back(
            last.work_over_speed,
            fmt::format("it was given {:.2g} times the tasks that its speed warrants", last.work_over_speed));
    }
    std::ranges::stable_sort(factors, std::greater(), [](const auto& factor) { return factor.first; });
    std::vector<std::string> reasons;
    for (const auto& [factor, reason] : factors) {
        if (factor > telling_factor && reasons.size() < 2) reasons.push_back(reason);
    }
    return join(reasons, ", and ");
}

std::string why_chunk_was_late(const Straggler& last) {
    const Seconds took = last.finish - last.last_chunk_start;
    const bool was_held_up = last.last_chunk_start - last.last_chunk_assigned > took / 4;
    const std::string sent = last.last_chunk_is_copy ? "was handed out again" : "was assigned";
    std::string why =
        fmt::format("its last chunk, of {}, {} at {}{} and took {}", counted(last.last_chunk_tasks, "task"), sent,
                    rough(last.last_chunk_assigned),
                    was_held_up ? ", could begin only at " + rough(last.last_chunk_start) + "," : "", rough(took));
    if (last.expected_availability > 1.25 * last.last_availability)
        why += fmt::format(", on a host that gave it {} of its CPU", whole_percent(last.last_availability));
    return why;
}

std::string describe_finish(const TimelineSummary& timeline) {
    const Straggler& last = timeline.straggler.value();
    const Seconds after_most = last.finish - last.median_finish;
    if (const Seconds tail = timeline.length - last.finish; tail > after_most)
        return fmt::format("after the last computation, the results took {} to {}", rough(tail),
                           timeline.has_master() ? "reach the master and be handled" : "be combined");
    const Seconds after_all = last.finish - last.next_finish;
    const bool is_alone = after_all >= after_most / 2;
    if (after_most <= 0) return "";
    if (last.next_finish == 0) return timeline.straggler_name + " did all the work";
    const std::string why = timeline.planned_ahead && !last.last_chunk_is_copy ? why_share_was_late(last, timeline.length)
                                                                             : why_chunk_was_late(last);
    return fmt::format("{}{} finished {} after {}{}{}", timeline.straggler_name.starts_with("worker") ? "" : "worker ",
                       timeline.straggler_name, rough(is_alone ? after_all : after_most),
                       is_alone ? "the rest" : "half of the others", why.empty() ? "" : ": ", why);
}

/// A record counts a multicast once for each receiver.
Bytes bytes_sent(const StrategyDetail& strategy) {
    return strategy.finished.bytes - (strategy.timeline ? strategy.timeline->multicast_copies : 0);
}

std::string describe_traffic(const StrategyDetail& own, const StrategyDetail* rival) {
    const auto bytes = [](const StrategyDetail& strategy) {
        return format_quantity(bytes_sent(strategy), Unit::bytes);
    };
    const std::string messages = fmt::format("{:.0f} messages", own.finished.messages);
    if (rival == nullptr)
        return fmt::format("The run had {}{}.", messages, bytes_sent(own) > 0 ? ", with " + bytes(own) : "");
    std::vector<std::string> excesses;
    if (own.finished.messages > telling_factor * rival->finished.messages)
        excesses.push_back(fmt::format("had {}, against {:.0f}", messages, rival->finished.messages));
    if (own.timeline && rival->timeline && bytes_sent(own) > telling_factor * bytes_sent(*rival))
        excesses.push_back(fmt::format("moved {}, against {}", bytes(own), bytes(*rival)));
    if (!excesses.empty()) return fmt::format("The run {}.", join(excesses, ", and "));
    return own.timeline && rival->timeline
               ? "The run had hardly more traffic than the winner's, if any, but less of it overlapped with computing."
               : "";
}

std::string describe_spread(const TimeBreakdown& own, const TimeBreakdown* rival) {
    const auto above_mean = [](const TimeBreakdown& breakdown) {
        const Flops all = std::accumulate(breakdown.flops.begin(), breakdown.flops.end(), 0.0);
        return whole_percent(
            all > 0 ? std::ranges::max(breakdown.flops) * static_cast<double>(breakdown.flops.size()) / all - 1 : 0);
    };
    if (own.runs > 1 || (rival != nullptr && above_mean(own) == above_mean(*rival))) return "";
    return fmt::format("The busiest PE did {} more work than the mean{}.", above_mean(own),
                       rival != nullptr ? ", against " + above_mean(*rival) : "");
}

std::string describe_iterations(const TimeBreakdown& own, const TimeBreakdown* rival, TimeUse use) {
    const double spread = own.finish_spread.value();
    const double rivals_spread = rival != nullptr ? rival->finish_spread.value_or(0) : 0;
    if (use == TimeUse::wasted || use == TimeUse::down || use == TimeUse::overhead) return "";
    if (spread < rivals_spread + 0.02)
        return own.messages > telling_factor * (rival != nullptr ? rival->messages : never)
                   ? "It had more rounds, each of which waits for messages and for its slowest client."
                   : "";
    return fmt::format("In the mean iteration, the first client to finish waited {} of the time for the last{}.",
                       whole_percent(spread), rival != nullptr ? ", against " + whole_percent(rivals_spread) : "");
}

/// Why the workers computed for longer than the rival's.
std::string describe_work(const TimeBreakdown& own, const TimeBreakdown& rival) {
    const Flops work = std::accumulate(own.flops.begin(), own.flops.end(), 0.0);
    const Flops rivals_work = std::accumulate(rival.flops.begin(), rival.flops.end(), 0.0);
    if (work > 1.01 * rivals_work)
        return fmt::format("It had {} of work, against {}.", format_quantity(work, Unit::flops),
                           format_quantity(rivals_work, Unit::flops));
    Flops moved = 0;
    for (std::size_t worker = 0; worker < std::min(own.flops.size(), rival.flops.size()); ++worker)
        moved += std::max(0.0, own.flops[worker] - rival.flops[worker]);
    if (moved < 0.03 * work)
        return "Each did about the same work as under the winner, but at times when it got less CPU.";
    return fmt::format("{} of the work went to other workers than under the winner, and on the whole met less speed.",
                       whole_percent(moved / work));
}

std::string describe_use(TimeUse use, const TimeBreakdown& own, const TimeBreakdown* rival) {
    constexpr std::array<const char*, use_names.size()> phrases{"computed for {}",
                                                                "spent {} on work that was lost or discarded",
                                                                "spent {} on overhead",
                                                                "waited {} for work",
                                                                "stood idle for {} at the end",
                                                                "was down for {}"};
    return fmt::format("The mean worker {}{}.",
                       fmt::format(fmt::runtime(phrases[static_cast<std::size_t>(use)]), rough(own.of(use))),
                       rival == nullptr ? "" : fmt::format(", against {} under the winner", rough(rival->of(use))));
}

Seconds excess_of(TimeUse use, const TimeBreakdown& own, const TimeBreakdown* rival) {
    return own.of(use) - (rival != nullptr ? rival->of(use) : 0);
}

/// Of the uses but computing: on unequal hosts, the mean worker's share of that says little. Strategies meet the same
/// failures, so more time down than a rival's is mostly an effect of running for longer.
TimeUse largest_excess(const TimeBreakdown& own, const TimeBreakdown* rival) {
    const auto excess = [&](TimeUse use) { return excess_of(use, own, rival); };
    const TimeUse largest = std::ranges::max(std::array{TimeUse::wasted, TimeUse::overhead, TimeUse::waiting, TimeUse::idle}, {}, excess);
    return excess(TimeUse::down) > (rival != nullptr ? 20 : 1) * excess(largest) ? TimeUse::down : largest;
}

/// Empty if the trial that is drawn does not show the loss.
std::string describe_typical_finish(const StrategyDetail& strategy, const StrategyDetail* rival, TimeUse use) {
    if (!strategy.timeline || !strategy.timeline->straggler) return "";
    if (rival != nullptr && rival->timeline && rival->timeline->status == Status::ok &&
        rival->timeline->length >= strategy.timeline->length)
        return "The trial that is drawn does not show it: there it was not behind.";
    if (use != TimeUse::idle && !strategy.timeline->straggler->last_chunk_is_copy) return "";
    const std::string finish = describe_finish(*strategy.timeline);
    if (finish.empty()) return "";
    return fmt::format("In {}, {}.", strategy.trials.size() == 1 ? "this run" : "the typical trial", finish);
}

std::vector<std::string> describe_excess(const StrategyDetail& strategy, const StrategyDetail* rival, TimeUse use) {
    const TimeBreakdown& own = strategy.finished;
    const TimeBreakdown* const other = rival != nullptr ? &rival->finished : nullptr;
    std::vector<std::string> sentences;
    const bool awaits_messages = use == TimeUse::waiting || use == TimeUse::overhead;
    if (own.master_busy >= saturated && (awaits_messages || use == TimeUse::idle))
        sentences.push_back(fmt::format("The master was busy {} of the time, handling or sending messages.",
                                        whole_percent(*own.master_busy)));
    sentences.push_back(describe_use(use, own, other));
    const std::string finish = describe_typical_finish(strategy, rival, use);
    const bool awaited_copy = !finish.empty() && strategy.timeline->straggler->last_chunk_is_copy;
    // A PE that waits is short of tasks, not of messages.
    const bool has_peers = !own.master_busy || (strategy.timeline && strategy.timeline->protocol == Protocol::peers);
    const bool lacks_tasks = has_peers && use == TimeUse::waiting;
    if (lacks_tasks)
        sentences.push_back(
            own.master_busy
                ? "A worker waits for its share, and then for each victim, which answers only between tasks."
                : describe_spread(own, other));
    if (own.finish_spread) sentences.push_back(describe_iterations(own, other, use));
    if (awaits_messages && !awaited_copy && !lacks_tasks && !own.finish_spread)
        sentences.push_back(describe_traffic(strategy, rival));
    sentences.push_back(finish);
    return sentences;
}

}  // namespace

std::string explain_time(const StrategyDetail& strategy, const StrategyDetail* rival) {
    const TimeBreakdown& own = strategy.finished;
    const TimeBreakdown* const other = rival != nullptr ? &rival->finished : nullptr;
    const TimeUse use = largest_excess(own, other);
    const bool computed_longer =
        other != nullptr && excess_of(TimeUse::computing, own, other) > 2 * excess_of(use, own, other);
    std::vector<std::string> sentences;
    if (computed_longer) sentences = {describe_use(TimeUse::computing, own, other), describe_work(own, *other)};
    if (excess_of(use, own, other) > (computed_longer ? 0.05 : 1e-9) * own.length()) {
        std::ranges::move(describe_excess(strategy, rival, use), std::back_inserter(sentences));
    }
    std::erase(sentences, "");
    if (sentences.empty()) return rival == nullptr ? "Its workers computed all the time." : "";
    if (other != nullptr && other->runs != own.runs)
        sentences.emplace_back("Each mean is over the trials that its strategy finished.");
    return join(sentences, " ");
}

std::string explain_response(const PointDetail& point, std::size_t strategy, std::optional<std::size_t> rival) {
    constexpr std::array<const char*, 3> phrases{"{} finding a server", "{} being computed",
                                                 "{} in transfers, queues and timeouts"};
    const auto parts_of = [&point](std::size_t index) {
        const RequestMeans& times = point.summary.strategies[index].requests.value();
        const TimeBreakdown& spent = point.strategies[index].finished;
        const double served = std::accumulate(spent.tasks.begin(), spent.tasks.end(), 0.0);
        const Seconds computing = spent.of(TimeUse::computing) * static_cast<double>(spent.tasks.size()) / served;
        const Seconds searching = times.search_time.value();
        return std::array{searching, computing, std::max(0.0, times.response_time.value() - searching - computing)};
    };
    const auto own = parts_of(strategy);
    const auto other = rival ? parts_of(*rival) : decltype(own){};
    const Seconds gap = std::accumulate(own.begin(), own.end(), 0.0) - std::accumulate(other.begin(), other.end(), 0.0);
    std::vector<std::string> parts;
    for (std::size_t part = 0; part < own.size(); ++part) {
        if (own[part] - other[part] <= 0.1 * std::abs(gap)) continue;
        parts.push_back(fmt::format(fmt::runtime(phrases[part]), rough(own[part])) +
                        (rival ? fmt::format(" (against {})", rough(other[part])) : ""));
    }
    const RequestMeans& means = point.summary.strategies[strategy].requests.value();
    std::string text = parts.empty() ? "" : fmt::format("The mean request spent {}.", join(parts, ", and "));
    if (means.timeouts > 0) text += fmt::format(" Tries that timed out: {}.", mean_count_text(means.timeouts));
    if (rival)
        text += fmt::format(" Discovery took {} messages, against {}.", mean_count_text(means.discovery_messages),
                            mean_count_text(point.summary.strategies[*rival].requests->discovery_messages));
    return text;
}

}  // namespace loadstone
