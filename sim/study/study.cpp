#include "sim/study/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/scenario/document.hpp"
#include "sim/settings/checking.hpp"
#include "sim/study/figure.hpp"
#include "sim/study/formula.hpp"

namespace loadstone {
namespace {

const ParameterType& claims_shape() {
    using namespace shape;
    static const ParameterType number{.type = ParameterType::Type::number, .low = -never};
    static const ParameterType claim = object({
        {"claim", text(), required, "What the paper says, with its section."},
        {"published", either({text(), number}), required, "The paper's figure, or its words."},
        {"simulated", either({text(), list(anything())}), required, "A figure's name, or a formula."},
        {"format", choice({"percent", "number"}), R"("number")", "How the values are shown."},
        {"low", number, no_default, "The least value at which it holds."},
        {"high", number, no_default, "The greatest. With neither bound, it is only reported."},
        {"role", choice({"fitted", "predicted"}), required, "Fitted if anything was chosen with this figure in view."},
        {"required", flag(), no_default, "By default true if it has a bound."},
        {"note", text(), R"("")", "Why it does not come out, or how to read it."},
    });
    static const ParameterType claims =
        object({{"format", whole(1, 1), "1", ""},
                {"paper", text(), required, "The citation."},
                {"figures", list(figure_shape(), 0), "[]", "What is measured."},
                {"tables", list(paper_table_shape(), 0), "[]", "Times to set beside the paper's."},
                {"claims", list(claim), required, ""}});
    return claims;
}

std::optional<double> if_finite(double number) { return std::isfinite(number) ? std::optional(number) : std::nullopt; }

std::optional<double> number_if_given(const Value& value) {
    return value.present() ? std::optional(value.number()) : std::nullopt;
}

}  // namespace

std::optional<bool> Verdict::holds() const {
    if (!low && !high) return std::nullopt;
    return simulated && *simulated >= low.value_or(-never) && *simulated <= high.value_or(never);
}

Study::Study(const std::filesystem::path& folder)
    : name_(std::filesystem::weakly_canonical(folder / file_name).parent_path().filename()) {
    Problems problems;
    document_ = check(claims_shape(), parse_document(read_source(folder / file_name), problems), problems);
    problems.throw_if_any();
    std::set<std::string> names;
    for (const Value& figure : document_["figures"].items()) {
        if (!names.insert(figure["name"].text()).second)
            problems.add(figure["name"].place(), "another figure has this name");
    }
    for (const Value& table : document_["tables"].items())
        problems.attempt([&] { std::ranges::move(cells_of_table(table), std::back_inserter(cells_)); });
    for (const Value& claim : document_["claims"].items()) {
        const auto check_name = [this](const Value& name) {
            return numbers_named(name, [](const Value& /*figure*/) { return std::vector{1.0}; });
        };
        problems.attempt([&] { evaluate_formula(claim["simulated"], check_name); });
        if (claim["required"] == Value::of_flag(true) && !claim["low"].present() && !claim["high"].present()) {
            problems.add(claim.place(), R"(a required claim needs "low" or "high")");
        }
    }
    problems.throw_if_any();
}

std::vector<double> Study::numbers_named(const Value& name, const Lookup& measure) const {
    constexpr std::string_view of_paper = " in the paper";
    std::vector<std::string> known;
    for (const Value& figure : document_["figures"].items()) {
        if (figure["name"] == name) return measure(figure);
        known.push_back(figure["name"].text());
    }
    const bool is_published = name.text().ends_with(of_paper);
    const std::string part = name.text().substr(0, name.text().size() - (is_published ? of_paper.size() : 0));
    std::vector<double> numbers;
    for (const TableCell& cell : cells_) {
        if (!cell.is_input && (cell.table == part || cell.row == part))
            numbers.push_back(is_published ? cell.published : measure(cell.figure).front());
        if (known.empty() || known.back() != cell.row) known.push_back(cell.row);
    }
    if (numbers.empty())
        name.reject(fmt::format("no figure {}{}", in_quotes(name.text()), suggestion(name.text(), known)));
    return numbers;
}

std::size_t Study::scenarios() const {
    std::set<std::filesystem::path> paths;
    for (const Value& figure : document_["figures"].items()) paths.insert(figure["scenario"].path());
    for (const TableCell& cell : cells_) paths.insert(cell.figure["scenario"].path());
    return paths.size();
}

std::vector<Verdict> Study::evaluate(const RunScenario& run) const {
    std::map<std::filesystem::path, std::vector<Record>> records;
    std::set<std::string> scenarios;
    const auto measure = [&](const Value& figure) {
        const std::filesystem::path path = figure["scenario"].path();
        if (!records.contains(path)) records[path] = run(path);
        scenarios.insert(figure["scenario"].text());
        return measure_figure(figure, records[path]);
    };
    std::vector<Verdict> verdicts;
    for (const Value& claim : document_["claims"].items()) {
        scenarios.clear();
        const double simulated =
            evaluate_formula(claim["simulated"], [&](const Value& name) { return numbers_named(name, measure); });
        const bool bounded = claim["low"].present() || claim["high"].present();
        verdicts.push_back({claim["claim"].text(), join({scenarios.begin(), scenarios.end()}, ", "), claim["published"],
                            if_finite(simulated), claim["format"].text(), number_if_given(claim["low"]),
                            number_if_given(claim["high"]), claim["role"].text(),
                            claim["required"].present() ? claim["required"].flag() : bounded, claim["note"].text()});
    }
    for (const TableCell& cell : cells_) {
        verdicts.push_back({fmt::format("{}: {}, {}", cell.table, cell.row, cell.column),
                            cell.figure["scenario"].text(), Value::of_number(cell.published),
                            if_finite(measure(cell.figure).front()), "number", std::nullopt, std::nullopt, "fitted",
                            false, "", &cell});
    }
    return verdicts;
}

}  // namespace loadstone
