#include "sim/report/choices_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/report/phrases.hpp"

namespace loadstone {

std::string choices_sentence(const StrategySummary& strategy) {
    constexpr std::size_t most_named = 3;
    const ChoiceTally& tally = strategy.choices;
    if (tally.first_choices.empty()) return "";
    std::vector<std::pair<std::string, std::size_t>> counts(tally.first_choices.begin(), tally.first_choices.end());
    std::ranges::stable_sort(counts, std::greater(), &std::pair<std::string, std::size_t>::second);
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [name, count] : counts)
        parts.push_back(strategy.trials == 1 ? name : fmt::format("{} in {}", name, counted(count, "trial")));
    std::string text = fmt::format("{} began with {}.", strategy.label, join_first(parts, most_named));
    if (tally.predictions > 0)
        text += fmt::format(" It predicted {}, and took {}.",
                            seconds_text(tally.predicted_sum / static_cast<double>(tally.predictions)),
                            time_text(strategy));
    if (tally.changed > 0)
        text += strategy.trials == 1 ? " It changed later."
                                     : fmt::format(" It changed later in {}.", counted(tally.changed, "trial"));
    return text;
}

TextTable choices_table(const std::vector<Choice>& choices) {
    constexpr auto right = TextTable::Align::right;
    const auto time = [](Seconds seconds) { return seconds == never ? "never" : seconds_text(seconds); };
    TextTable table(
        {{"at", right}, {"chose"}, {"for tasks", right}, {"to end at", right}, {"runner-up"}, {"would end at", right}});
    for (const Choice& choice : choices)
        table.add_row({time(choice.time), choice.name, std::to_string(choice.unassigned), time(choice.predicted),
                       choice.runner_up, choice.runner_up.empty() ? "" : time(choice.runner_up_predicted)});
    return table;
}

}  // namespace loadstone
