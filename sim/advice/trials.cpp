#include "sim/advice/trials.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/settings/json.hpp"

namespace loadstone {

std::string identity_of(const Option& option) {
    std::vector<std::string> parts;
    for (const Value* object : {&option.strategy, &option.placement}) {
        for (const std::string& key : object->keys()) parts.push_back(key + to_json((*object)[key]));
    }
    std::ranges::sort(parts);
    return join(parts, ",");
}

/// Each option is a point of a sweep.
Value OptionTrials::document_of(const std::vector<Option>& options, std::size_t trials) const {
    Value document = scenario_.document();
    Value rows = Value::list();
    for (const Option& option : options) {
        Value row = Value::list_of({Value::list_of({option.strategy})});
        for (const std::string& key : placement_keys()) {
            const Value* const value =
                option.placement.find(key) != nullptr ? option.placement.find(key) : document.find(key);
            row.append(value != nullptr ? *value : Value());
        }
        rows.append(row);
    }
    Value sweep = Value::object();
    sweep.set("strategies," + join(placement_keys(), ","), rows);
    document.set("sweep", sweep);
    document.set("trials", Value::of_count(trials));
    return document;
}

bool OptionTrials::suits(const Option& option) const {
    Problems problems;
    const Scenario with_it(document_of({option}, 1), scenario_.inputs(), problems);
    return problems.empty() && with_it.inputs().warnings().all().size() == scenario_.inputs().warnings().all().size();
}

void OptionTrials::run(const std::vector<Option>& options, std::size_t first, std::size_t end) {
    Problems problems;
    const Scenario scenario(document_of(options, end), scenario_.inputs(), problems);
    problems.throw_if_any();
    std::vector<std::size_t> missing;
    for (std::size_t point = 0; point < options.size(); ++point) {
        std::map<std::size_t, Result>& known = results_[identity_of(options[point])];
        for (std::size_t trial = first; trial < end; ++trial) {
            if (known.try_emplace(trial).second) missing.push_back(point * end + trial);
        }
    }
    runs_ += missing.size();
    std::size_t asked = 0;
    // The clusters are not checked: an option that the platform has no routes for ends in errors, and so loses.
    Runner(scenario).run([&] { return asked < missing.size() ? std::optional(missing[asked++]) : std::nullopt; },
                         options_,
                         [&](const Record& record) {
                             const Result& found = record.result;
                             results_[identity_of(options[record.id.point])][record.id.trial] = {
                                 found.status, found.reason, found.figures};
                         });
}

const Result& OptionTrials::result(const Option& option, std::size_t trial) const {
    return results_.at(identity_of(option)).at(trial);
}

}  // namespace loadstone
