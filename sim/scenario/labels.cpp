#include "sim/scenario/labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/base/text.hpp"

namespace loadstone {
namespace {

using Traits = std::map<std::string, std::string>;

Traits traits_of(const Value& strategy, std::size_t index, const std::vector<std::string>& swept_paths) {
    Traits traits;
    const auto note = [&](const std::string& name, const std::string& path, const Value& value) {
        const bool swept = std::ranges::count(swept_paths, "strategy." + path) > 0 ||
                           std::ranges::count(swept_paths, fmt::format("strategies.{}.{}", index, path)) > 0;
        traits[name] = swept ? "swept" : brief(value);
    };
    for (const std::string& key : strategy.keys()) {
        if (key != "kind" && key != "label" && key != "workload") note(key, key, strategy[key]);
    }
    const Value& workload = strategy["workload"];
    for (const std::string& key : workload.keys())
        note(traits.contains(key) || key == "kind" ? "workload." + key : key, "workload." + key, workload[key]);
    return traits;
}

std::string derived_label(const std::vector<Value>& strategies, const std::vector<Traits>& traits, std::size_t index) {
    const Value& kind = strategies[index]["kind"];
    std::vector<std::string> telling;
    for (const auto& [name, value] : traits[index]) {
        bool differs = false;
        for (std::size_t other = 0; other < strategies.size(); ++other) {
            if (strategies[other]["kind"] != kind || strategies[other]["label"].present()) continue;
            const auto theirs = traits[other].find(name);
            differs = differs || theirs == traits[other].end() || theirs->second != value;
        }
        if (differs && value != "null") telling.push_back(fmt::format("{}={}", name, value));
    }
    return with_settings(kind.text(), telling);
}

}  // namespace

std::vector<std::string> strategy_labels(const std::vector<Value>& strategies,
                                         const std::vector<std::string>& swept_paths) {
    std::vector<Traits> traits;
    traits.reserve(strategies.size());
    for (std::size_t i = 0; i < strategies.size(); ++i) traits.push_back(traits_of(strategies[i], i, swept_paths));

    std::map<std::string, int> uses;
    for (const Value& strategy : strategies) {
        const Value& label = strategy["label"];
        if (label.present() && trim(label.text()).empty()) label.reject("a label cannot be empty");
        if (label.present() && ++uses[label.text()] > 1)
            label.reject(fmt::format("two strategies are labelled {}; rename one", in_quotes(label.text())));
    }
    std::vector<std::string> labels;
    for (std::size_t i = 0; i < strategies.size(); ++i) {
        if (strategies[i]["label"].present()) {
            labels.push_back(strategies[i]["label"].text());
            continue;
        }
        const std::string label = derived_label(strategies, traits, i);
        const int use = ++uses[label];
        labels.push_back(use == 1 ? label : fmt::format("{} #{}", label, use));
    }
    return labels;
}

}  // namespace loadstone
