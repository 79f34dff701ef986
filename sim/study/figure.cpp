#include "sim/study/figure.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "sim/base/text.hpp"
#include "sim/family/families.hpp"
#include "sim/metrics/statistics.hpp"

namespace loadstone {
namespace {

std::vector<std::string> field_names() {
    std::vector<std::string> names{"finished"};
    for (const Figure* figure : all_figures()) names.emplace_back(figure->name);
    return names;
}

/// Those of a record, and those that have several values in a run.
std::vector<std::string> main_field_names() {
    std::vector<std::string> names = field_names();
    names.insert(names.end(), {"first_choice", "worker_tasks"});
    for (const WorkFamily& family : families()) {
        for (const StudyField& field : family.study_fields) names.push_back(field.name);
    }
    return names;
}

double field_of(const Result& result, const std::string& field) {
    if (field == "finished") return result.status == Status::ok ? 1 : 0;
    if (field == "first_choice" && !result.choices.empty())
        return static_cast<double>(result.choices.front().candidate);
    const Figure* const figure = find_figure(field);
    return figure != nullptr ? result.figures[*figure].value_or(NAN) : NAN;
}

double total(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

/// One for the run, or one for each of the figure's workers, or what a family of work gives.
std::vector<double> values_in(const Value& figure, const Result& result) {
    const std::string& field = figure["field"].text();
    if (field == "worker_tasks")
        return of_workers(figure, result,
                          [&result](std::size_t worker) { return result.workers[worker].figures.tasks; });
    for (const WorkFamily& family : families()) {
        const auto own = std::ranges::find(family.study_fields, field, &StudyField::name);
        if (own != family.study_fields.end()) return own->values(figure, result);
    }
    return {field_of(result, field)};
}

ParameterType with_families_keys(ParameterType figure) {
    for (const WorkFamily& family : families()) std::ranges::copy(family.study_keys, std::back_inserter(figure.keys));
    return figure;
}

bool is_selected(const Record& record, const Value& figure) {
    if (figure["strategy"].present() && figure["strategy"].text() != record.label) return false;
    const Value& where = figure["where"];
    return std::ranges::all_of(where.keys(), [&](const std::string& path) {
        const Value* const swept = record.parameters.find(path);
        return swept != nullptr && *swept == where[path];
    });
}

bool any_missing(const std::vector<double>& values) {
    return values.empty() || std::ranges::any_of(values, [](double value) { return std::isnan(value); });
}

std::vector<double> over_trials(const Value& figure, const std::vector<const Result*>& trials) {
    const std::vector<Value>& threshold = figure["only_above"].items();
    std::vector<double> values;
    std::vector<double> others;
    for (const Result* trial : trials) {
        if (!threshold.empty() && field_of(*trial, threshold[0].text()) <= threshold[1].number()) continue;
        std::ranges::copy(values_in(figure, *trial), std::back_inserter(values));
        if (figure["correlated_with"].present())
            others.resize(values.size(), field_of(*trial, figure["correlated_with"].text()));
    }
    if (any_missing(values)) return {NAN};
    if (!others.empty()) return {correlation(values, others)};
    const std::string& statistic = figure["statistic"].text();
    if (statistic == "each") return values;
    if (statistic == "sum") return {total(values)};
    if (statistic == "min") return {std::ranges::min(values)};
    if (statistic == "max") return {std::ranges::max(values)};
    return {statistic == "median" ? median(values) : estimate(values).value().mean};
}

}  // namespace

const ParameterType& figure_shape() {
    using namespace shape;
    static const ParameterType figure = with_families_keys(object({
        {"name", text(), required, "What formulas call it."},
        {"scenario", path(), required, ""},
        {"strategy", text(), no_default, "Its label, if the scenario has several."},
        {"where", any_object(), "{}", "The swept values of its point, as written."},
        {"field", choice(main_field_names()), R"("execution_time")",
         "A field of the record, finished (1 or 0), or one with several values in a run."},
        {"workers", text(), R"("*")", "A pattern, for a field with a value for each worker."},

        {"statistic", choice({"mean", "median", "min", "max", "sum", "each"}), R"("mean")",
         "Over the trials, and the values in each."},
        {"across", choice({"min", "max", "each"}), no_default,
         "If it selects several points or strategies, which one's counts; or each's, as a list of numbers."},
        {"correlated_with", choice(field_names()), no_default,
         "In place of the statistic, Pearson's r with this field."},
        {"only_above", tuple({choice(field_names()), amount()}), no_default,
         "Only the trials in which this field is above this value."},
    }));
    return figure;
}

std::vector<double> measure_figure(const Value& figure, const std::vector<Record>& records) {
    std::map<std::pair<std::size_t, std::size_t>, std::vector<const Result*>> selected;
    for (const Record& record : records) {
        if (is_selected(record, figure)) selected[{record.id.point, record.id.strategy}].push_back(&record.result);
    }
    if (selected.empty()) figure.reject(R"(it selects no run; check "where" and "strategy" against the scenario)");
    const Value& across = figure["across"];
    if (selected.size() > 1 && !across.present())
        figure.reject(
            R"(it selects several points or strategies; narrow it with "where" and "strategy", or set "across")");
    std::vector<double> values;
    for (const auto& trials : selected)
        std::ranges::copy(over_trials(figure, trials.second), std::back_inserter(values));
    if (!across.present() || across == Value::of_text("each")) return values;
    if (any_missing(values)) return {NAN};
    return {across == Value::of_text("max") ? std::ranges::max(values) : std::ranges::min(values)};
}

std::vector<double> of_workers(const Value& figure, const Result& result,
                               const std::function<std::size_t(std::size_t)>& of) {
    std::vector<double> values;
    for (std::size_t worker = 0; worker < result.workers.size(); ++worker) {
        if (matches_pattern(result.workers[worker].name, figure["workers"].text()))
            values.push_back(static_cast<double>(of(worker)));
    }
    return values;
}

}  // namespace loadstone
