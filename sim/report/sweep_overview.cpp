#include "sim/report/sweep_overview.hpp"

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/report/phrases.hpp"
#include "sim/report/text_table.hpp"

namespace loadstone {
namespace {

/// In the scenario's order.
std::string messages_of_each(const PointSummary& point) {
    std::vector<std::string> counts;
    for (const StrategySummary& strategy : point.strategies)
        counts.push_back(strategy.requests ? mean_count_text(strategy.requests->discovery_messages) : "-");
    return join(counts, " / ");
}

std::vector<std::string> point_row(const Value& parameters, const PointSummary& point) {
    std::vector<std::string> row;
    for (const Value& value : parameters.items()) row.push_back(value_text(value));
    std::vector<std::string> unfinished;
    for (const StrategySummary& strategy : point.strategies) {
        if (strategy.finished() < strategy.trials)
            unfinished.push_back(fmt::format("{} of {}", strategy.trials - strategy.finished(), strategy.label));
    }
    const StrategySummary& best = point.strategies[point.ranking.front()];
    if (!best.time || point.has_errors()) {
        row.insert(row.end(), {point.has_errors() ? "(errors)" : "(none)", "", "", "", "", "", "", "", "",
                               join(unfinished, ", ")});
        return row;
    }
    const bool has_second = point.ranking.size() > 1;
    row.insert(
        row.end(),
        {best.label, time_text(best), margin_text(best.time), point.by_response ? "" : efficiency_text(best),
         point.by_response ? "" : above_bound_text(best),
         point.by_response ? mean_count_text(best.requests->failed) : "",
         point.by_response ? messages_of_each(point) : "", has_second ? point.strategies[point.ranking[1]].label : "",
         has_second ? behind_text(point, point.ranking[1]) : "", join(unfinished, ", ")});
    return row;
}

}  // namespace

void SweepOverview::add(const PointSummary& point) {
    const std::size_t index = winners_.points.size();
    const std::size_t all = winners_.sweep.points();
    if (all <= most_overview_rows || index == rows_.size() * (all - 1) / (most_overview_rows - 1)) {
        rows_.push_back(point_row(winners_.sweep.parameters(index), point));
    }
    winners_.add(point);
    by_response_ = point.by_response;
    labels_.clear();
    for (const StrategySummary& strategy : point.strategies) {
        labels_.push_back(strategy.label);
        if (strategy.finished() < strategy.trials) {
            Unfinished& unfinished = unfinished_[strategy.label];
            if (unfinished.runs == 0)
                unfinished.first_reason =
                    strategy.first_reason.empty() ? "it served no request" : strategy.first_reason;
            unfinished.runs += strategy.trials - strategy.finished();
        } else if (strategy.time && strategy.time->mean < fastest_time_) {
            fastest_time_ = strategy.time->mean;
            fastest_point_ = index;
        }
    }
}

std::string SweepOverview::text() const {
    if (labels_.size() == 1) return rows() + totals();
    if (winners_.points.size() <= most_overview_rows) return rows() + changes() + totals();
    if (winners_.sweep.axes().size() == 1) return winner_stretches(winners_) + totals();
    const std::optional<std::string> map = winner_map(winners_);
    return (map ? *map + changes() : wins_by_parameter(winners_)) + totals();
}

std::string SweepOverview::rows() const {
    constexpr auto right = TextTable::Align::right;
    std::vector<TextTable::Column> columns;
    for (const std::string& path : winners_.sweep.paths()) columns.push_back({path});
    columns.insert(columns.end(), {{labels_.size() > 1 ? "winner" : "strategy"},
                                   {by_response_ ? "response time" : "time", right},
                                   {"95% CI"},
                                   {"resource eff.", right},
                                   {"above bound", right},
                                   {"failed requests", right},
                                   {"discovery messages", right},
                                   {"next"},
                                   {"behind", right},
                                   {"unfinished runs"}});
    TextTable table(columns);
    for (const std::vector<std::string>& row : rows_) table.add_row(row);
    const std::size_t all = winners_.points.size();
    const std::string key = by_response_ && labels_.size() > 1
                                ? wrapped(fmt::format("The messages are those of {}.", join(labels_, " / ")), "  ")
                                : "";
    return table.text("  ") + '\n' + key +
           (rows_.size() == all
                ? ""
                : fmt::format("  These are {} of {} points; --all-points shows them all.\n", rows_.size(), all));
}

std::string SweepOverview::totals() const {
    const std::size_t all = winners_.points.size();
    std::string text;
    if (labels_.size() > 1) {
        Tally tally;
        for (const Winners::Point& point : winners_.points) ++tally[winners_.name(point)];
        text = wrapped(fmt::format("Winners at the {} points: {}.", all, describe_tally(tally)), "  ");
    } else if (fastest_time_ != never) {
        text = wrapped(fmt::format("The lowest mean, {}, is at {}.", format_quantity(fastest_time_, Unit::seconds),
                                   describe_parameters(winners_.sweep.parameters(fastest_point_))),
                       "  ");
    }
    for (const auto& [label, unfinished] : unfinished_) {
        text += wrapped(fmt::format("{}: {} did not finish, and no mean includes them. The first: {}", label,
                                    counted(unfinished.runs, "run"), unfinished.first_reason),
                        "  ");
    }
    return text;
}

}  // namespace loadstone
