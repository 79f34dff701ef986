#include "sim/report/advice_text.hpp"

#include <fmt/core.h>

#include <cmath>

#include "sim/base/text.hpp"
#include "sim/report/comparison.hpp"
#include "sim/report/phrases.hpp"
#include "sim/settings/json.hpp"

namespace loadstone {
namespace {

std::string finalist_name(const Finalist& finalist) {
    if (finalist.is_own) return finalist.summary.label;
    std::vector<std::string> settings;
    for (const Value* object : {&finalist.option.strategy, &finalist.option.placement}) {
        for (const std::string& key : object->keys()) {
            if (key != "kind" && key != "workers") settings.push_back(fmt::format("{}={}", key, brief((*object)[key])));
        }
    }
    return with_settings(finalist.option.kind(), settings);
}

std::string gain_text(const Finalist& finalist, const StrategySummary& best) {
    const std::optional<Estimate>& gain = finalist.gain;
    if (finalist.summary.finished() < best.finished()) return "it finishes fewer trials";
    if (best.failed() && finalist.summary.failed() > *best.failed() + 1e-9)
        return fmt::format("it fails more {}s", best.rule->item);
    if (!gain || finalist.summary.time->mean == 0) return "-";
    if (std::abs(gain->mean) < 0.0005 * finalist.summary.time->mean) return "none";
    const Seconds time = finalist.summary.time->mean;
    const bool is_unsure = gain->low().value_or(0) <= 0 && gain->high().value_or(0) >= 0;
    return percent(gain->mean / time) + (gain->margin ? " ± " + percent(*gain->margin / time) : "") +
           (is_unsure ? ", a tie" : "");
}

std::string finalists_table(const Advice& advice) {
    constexpr auto right = TextTable::Align::right;
    const FigureList figures = figures_with_headings();
    std::vector<TextTable::Column> columns{{""},
                                           {"strategy"},
                                           {std::string(advice.finalists.front().summary.rule->heading()), right},
                                           {"95% CI"},
                                           {"gain over it"}};
    for (const Figure* figure : figures) columns.push_back({std::string(figure->heading), right});
    columns.push_back({"finished", right});
    TextTable table(columns);
    for (const Finalist& finalist : advice.finalists) {
        const StrategySummary& summary = finalist.summary;
        const bool is_first = &finalist == advice.finalists.data();
        const char* const of_search = &finalist == &advice.finalists[1] ? "runner-up" : "";
        const char* const role = finalist.is_own ? "the scenario's" : of_search;
        std::vector<std::string> row{is_first ? "recommended" : role,
                                     finalist_name(finalist) + (is_first && finalist.is_own ? " (the scenario's)" : ""),
                                     time_text(summary), margin_text(summary.time),
                                     is_first ? "" : gain_text(finalist, advice.finalists.front().summary)};
        for (const Figure* figure : figures) row.push_back(mean_text(summary, *figure));
        row.push_back(summary.finished() < summary.trials ? fmt::format("{} of {}", summary.finished(), summary.trials)
                                                          : "");
        table.add_row(row);
    }
    return table.text("  ");
}

Value estimate_json(const std::optional<Estimate>& found) {
    if (!found) return {};
    return Value::object_of({{"mean", Value::of_number(found->mean)},
                             {"low", Value::number_or_null(found->low())},
                             {"high", Value::number_or_null(found->high())}});
}

Value finalist_json(const Finalist& finalist) {
    const StrategySummary& summary = finalist.summary;
    Value json = Value::object_of({{"label", Value::of_text(finalist_name(finalist))},
                                   {"keys", finalist.option.keys()},
                                   {"finished", Value::of_count(summary.finished())},
                                   {"time", estimate_json(summary.time)},
                                   {"gain", estimate_json(finalist.gain)}});
    json.set("reason", summary.first_reason.empty() ? Value() : Value::of_text(summary.first_reason));
    if (const std::optional<double> failed = summary.failed())
        json.set(summary.rule->failures->name, Value::of_number(*failed));
    return json;
}

}  // namespace

std::string advice_text(const Advice& advice) {
    const Finalist& best = advice.finalists.front();
    const std::string effort =
        fmt::format("It tried {} in {}.", counted(advice.options_tried, "option"), counted(advice.runs, "run"));
    if (!best.summary.time)
        return wrapped(fmt::format("Nothing can be recommended: no option finishes. {} For {}: {}.", effort,
                                   finalist_name(best), unfinished_note(best.summary)),
                       "");
    std::string notes = fmt::format("{} The table is from {} that the search did not see.", effort,
                                    counted(best.summary.trials, "trial"));
    if (!advice.is_confirmed) notes += " They did not confirm the search's winner, so the best on them is recommended.";
    if (best.summary.lower_bound > 0)
        notes += fmt::format(" The recommendation is {} above the lower bound of {}.",
                             above_bound_text(best.summary).substr(1), seconds_text(*best.summary.lower_bound));
    std::string unfinished;
    for (const Finalist& finalist : advice.finalists) {
        if (const std::string note = unfinished_note(finalist.summary); !note.empty())
            unfinished += wrapped(finalist_name(finalist) + ": " + note, "  ");
    }
    const std::string keys = to_json(best.option.keys());
    return fmt::format("Put this into the scenario:\n\n  {}\n\n{}\n{}", keys.substr(1, keys.size() - 2),
                       finalists_table(advice), wrapped(notes, "  ") + unfinished);
}

std::string advice_json(const Advice& advice, std::size_t point, const Value& parameters) {
    const Finalist& best = advice.finalists.front();
    const StrategySummary& summary = best.summary;
    Value runner_up;
    Value own = Value::list();
    for (const Finalist& finalist : advice.finalists) {
        if (finalist.is_own) own.append(finalist_json(finalist));
        if (!finalist.is_own && &finalist != &best && !runner_up.present()) runner_up = finalist_json(finalist);
    }
    return to_json(Value::object_of(
               {{"point", Value::of_count(point)},
                {"parameters", parameters},
                {"recommended", summary.time ? finalist_json(best) : Value()},
                {"runner_up", runner_up},
                {"own", own},
                {"confirmed", Value::of_flag(advice.is_confirmed && summary.time)},
                {"lower_bound", Value::number_or_null(summary.lower_bound)},
                {"above_bound",
                 summary.lower_bound > 0 ? Value::of_number(summary.time->mean / *summary.lower_bound - 1) : Value()},
                {"trials", Value::of_count(summary.trials)},
                {"options_tried", Value::of_count(advice.options_tried)},
                {"runs", Value::of_count(advice.runs)}})) +
           '\n';
}

}  // namespace loadstone
