#include "sim/runner/choices.hpp"

#include "sim/settings/checking.hpp"
#include "sim/settings/json.hpp"

namespace loadstone {

std::string choices_json(const std::vector<Choice>& choices) {
    const auto time = [](Seconds seconds) { return seconds == never ? Value() : Value::of_number(seconds); };
    Value list = Value::list();
    for (const Choice& choice : choices) {
        const bool has_rival = !choice.runner_up.empty();
        list.append(
            Value::object_of({{"time", time(choice.time)},
                              {"unassigned", Value::of_count(choice.unassigned)},
                              {"strategy", Value::of_text(choice.name)},
                              {"candidate", Value::of_count(choice.candidate)},
                              {"predicted", time(choice.predicted)},
                              {"runner_up", has_rival ? Value::of_text(choice.runner_up) : Value()},
                              {"runner_up_predicted", has_rival ? time(choice.runner_up_predicted) : Value()}}));
    }
    return to_json(list);
}

std::vector<Choice> choices_from(std::string_view json) {
    using namespace shape;
    static const ParameterType all = list(object({{"time", amount(), required, ""},
                                                  {"unassigned", whole(0, 1e15), required, ""},
                                                  {"strategy", text(), required, ""},
                                                  {"candidate", whole(0, 1e15), required, ""},
                                                  {"predicted", amount(), no_default, ""},
                                                  {"runner_up", text(), R"("")", ""},
                                                  {"runner_up_predicted", amount(), no_default, ""}}),
                                          0);
    Problems problems;
    Value items;
    problems.attempt([&] { items = check(all, parse_json(json), problems); });
    if (!problems.empty()) return {};
    const auto time = [](const Value& seconds) {
        if (!seconds.present()) return never;
        return seconds.number();
    };
    std::vector<Choice> choices;
    for (const Value& item : items.items())
        choices.push_back({item["time"].number(), item["unassigned"].count(), item["candidate"].count(),
                           item["strategy"].text(), time(item["predicted"]), item["runner_up"].text(),
                           time(item["runner_up_predicted"])});
    return choices;
}

}  // namespace loadstone
