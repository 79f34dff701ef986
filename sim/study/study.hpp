#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/runner/record.hpp"
#include "sim/study/formula.hpp"
#include "sim/study/paper_table.hpp"

namespace loadstone {

/// A paper's claim beside what the simulation gives.
struct Verdict {
    std::string claim;
    std::string scenario;  ///< The files that it rests on
    Value published;       ///< A number, or the paper's words
    std::optional<double> simulated;
    std::string format;  ///< `percent` or `number`
    std::optional<double> low;
    std::optional<double> high;
    std::string role;
    bool required;
    std::string note;
    const TableCell* cell = nullptr;  ///< In its Study, if it is a cell of a table and no claim

    /// Nothing for a claim that is only reported.
    [[nodiscard]] std::optional<bool> holds() const;
};

/// A folder with `claims.json` and the scenarios that it names. See docs/validation.md for the format.
class Study {
public:
    static constexpr const char* file_name = "claims.json";
    using RunScenario = std::function<std::vector<Record>(const std::filesystem::path& scenario)>;

    /// Throws an InputError with every problem of the claims file.
    explicit Study(const std::filesystem::path& folder);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::string& paper() const { return document_["paper"].text(); }
    /// How many its figures and tables name.
    [[nodiscard]] std::size_t scenarios() const;
    /// Runs each scenario once. The cells of tables come after the claims.
    [[nodiscard]] std::vector<Verdict> evaluate(const RunScenario& run) const;

private:
    /// `measure` takes a figure.
    [[nodiscard]] std::vector<double> numbers_named(const Value& name, const Lookup& measure) const;

    std::string name_;
    Value document_;
    std::vector<TableCell> cells_;
};

}  // namespace loadstone
