#include "sim/report/verdicts.hpp"

#include <fmt/core.h>

#include <cmath>

#include "sim/base/text.hpp"
#include "sim/report/phrases.hpp"
#include "sim/report/text_table.hpp"
#include "sim/settings/json.hpp"

namespace loadstone {
namespace {

std::string simulated_text(const Verdict& verdict) {
    if (!verdict.simulated) return "none";
    if (verdict.format == "percent") return percent(*verdict.simulated);
    const bool is_count = std::abs(*verdict.simulated) >= 100 && std::abs(*verdict.simulated) < 1e9;
    return is_count ? fmt::format("{:.0f}", *verdict.simulated) : fmt::format("{:.3g}", *verdict.simulated);
}

/// With the digits that it was written with.
std::string stated_text(double number, const Verdict& verdict) {
    return verdict.format == "percent" ? fmt::format("{:.6g}%", 100 * number) : fmt::format("{:.6g}", number);
}

std::string bounds_text(const Verdict& verdict) {
    if (verdict.low && verdict.low == verdict.high) return stated_text(*verdict.low, verdict);
    if (verdict.low && verdict.high)
        return stated_text(*verdict.low, verdict) + " to " + stated_text(*verdict.high, verdict);
    if (verdict.low) return "≥ " + stated_text(*verdict.low, verdict);
    return verdict.high ? "≤ " + stated_text(*verdict.high, verdict) : "";
}

std::string verdict_word(const Verdict& verdict) {
    const std::optional<bool> holds = verdict.holds();
    if (!holds) return "reported";
    if (*holds) return "holds";
    return verdict.required ? "FAILS" : "not reproduced";
}

TextTable verdict_table(const std::vector<Verdict>& verdicts) {
    constexpr auto right = TextTable::Align::right;
    TextTable table({{"claim"}, {"paper", right}, {"ours", right}, {"must be", right}, {"role"}, {"verdict"}});
    for (const Verdict& verdict : verdicts) {
        if (verdict.cell != nullptr) continue;
        const Value& published = verdict.published;
        table.add_row({verdict.claim,
                       published.is(Value::Type::text) ? published.text() : stated_text(published.number(), verdict),
                       simulated_text(verdict), bounds_text(verdict), verdict.role, verdict_word(verdict)});
    }
    return table;
}

/// The claims' table, and those of the paper with its figures in brackets.
std::vector<TextTable> all_tables(const std::vector<Verdict>& verdicts) {
    std::vector<TextTable> tables{verdict_table(verdicts)};
    std::string table;
    for (auto first = verdicts.begin(); first != verdicts.end();) {
        if (first->cell == nullptr) {
            ++first;
            continue;
        }
        const TableCell& leading = *first->cell;
        std::vector<TextTable::Column> columns{{leading.table + ": ours (paper)"}};
        std::vector<std::string> row{leading.row};
        for (; first != verdicts.end() && first->cell->table == leading.table && first->cell->row == leading.row;
             ++first) {
            columns.push_back({first->cell->column, TextTable::Align::right});
            row.push_back(fmt::format("{} ({:#.3g})",
                                      first->simulated ? fmt::format("{:#.3g}", *first->simulated) : "none",
                                      first->cell->published));
        }
        if (std::exchange(table, leading.table) != leading.table) tables.emplace_back(std::move(columns));
        tables.back().add_row(row);
    }
    return tables;
}

}  // namespace

std::string verdicts_markdown(const std::vector<Verdict>& verdicts) {
    std::vector<std::string> parts;
    for (const TextTable& table : all_tables(verdicts)) parts.push_back(table.markdown());
    return join(parts, "\n");
}

std::string verdicts_text(const Study& study, const std::vector<Verdict>& verdicts) {
    std::vector<std::string> tables;
    for (const TextTable& table : all_tables(verdicts)) tables.push_back(table.text("  "));
    std::string notes;
    std::size_t needed = 0;
    std::size_t holding = 0;
    for (const Verdict& verdict : verdicts) {
        if (!verdict.note.empty()) notes += wrapped(verdict.claim + ": " + verdict.note, "  ");
        needed += verdict.required ? 1U : 0U;
        holding += verdict.required && verdict.holds() == true ? 1U : 0U;
    }
    return fmt::format("{}\n{}\n{}{} of {} hold.\n", wrapped(study.name() + ": " + study.paper(), ""),
                       join(tables, "\n"), notes.empty() ? "" : notes + '\n', holding,
                       counted(needed, "required claim"));
}

std::string verdict_json(const Study& study, const Verdict& verdict) {
    const std::optional<bool> holds = verdict.holds();
    return to_json(Value::object_of({{"study", Value::of_text(study.name())},
                                     {"claim", Value::of_text(verdict.claim)},
                                     {"scenario", Value::of_text(verdict.scenario)},
                                     {"published", verdict.published},
                                     {"simulated", Value::number_or_null(verdict.simulated)},
                                     {"low", Value::number_or_null(verdict.low)},
                                     {"high", Value::number_or_null(verdict.high)},
                                     {"role", Value::of_text(verdict.role)},
                                     {"required", Value::of_flag(verdict.required)},
                                     {"holds", holds ? Value::of_flag(*holds) : Value()},
                                     {"note", Value::of_text(verdict.note)}})) +
           '\n';
}

}  // namespace loadstone
