#include "sim/base/problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "sim/base/text.hpp"

namespace loadstone {
namespace {

std::string one_per_line(const std::vector<Problem>& problems) {
    std::vector<std::string> lines;
    lines.reserve(problems.size());
    for (const Problem& problem : problems) lines.push_back(problem.message());
    return join(lines, "\n");
}

/// Insertions, deletions, substitutions and swaps of neighbours (optimal string alignment).
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const std::size_t substitution = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, substitution});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

constexpr std::size_t longest_quoted = 80;

}  // namespace

std::string Problem::message() const {
    std::string text = place.file;
    if (place.line > 0) text += fmt::format(":{}", place.line);
    if (!place.key.empty()) text += (text.empty() ? "" : ": ") + place.key;
    return printable(text.empty() ? cause : text + ": " + cause);
}

InputError::InputError(SourceLocation place, std::string cause)
    : InputError(std::vector<Problem>{{std::move(place), std::move(cause)}}) {}

InputError::InputError(std::vector<Problem> problems)
    : std::runtime_error(one_per_line(problems)), problems_(std::move(problems)) {}

void Problems::add(SourceLocation place, std::string cause) {
    if (full()) return;
    const bool known = std::ranges::any_of(problems_, [&](const Problem& other) {
        return other.cause == cause && other.place.file == place.file && other.place.key == place.key &&
               other.place.line == place.line;
    });
    if (!known) problems_.push_back({std::move(place), std::move(cause)});
}

void Problems::add(const InputError& error) {
    for (const Problem& problem : error.problems()) add(problem.place, problem.cause);
}

void Problems::throw_if_any() const {
    if (!empty()) throw InputError(problems_);
}

std::string in_quotes(std::string_view text) {
    if (text.size() <= longest_quoted) return '"' + printable(text) + '"';
    std::size_t cut = longest_quoted;
    while (cut > 0 && continues_character(text[cut])) --cut;
    return '"' + printable(text.substr(0, cut)) + "...\"";
}

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
    if (word.empty() || word.size() > longest_quoted) return {};
    const std::string wanted = lower_case(word);
    std::size_t best_distance = std::max<std::size_t>(1, wanted.size() / 3) + 1;
    std::string best;
    std::string containing;
    for (const std::string& candidate : candidates) {
        if (candidate.size() > longest_quoted) continue;
        const std::string known = lower_case(candidate);
        if (const std::size_t distance = edit_distance(wanted, known); distance < best_distance) {
            best_distance = distance;
            best = candidate;
        }
        if (containing.empty() && wanted.size() >= 4 && known.find(wanted) != std::string::npos) {
            containing = candidate;
        }
    }
    return best.empty() ? containing : best;
}

std::vector<std::string> variants_of(std::string_view word, const std::vector<std::string>& candidates) {
    const std::string stem = lower_case(word) + "-";
    std::vector<std::string> variants;
    std::ranges::copy_if(candidates, std::back_inserter(variants),
                         [&stem](const std::string& candidate) { return candidate.starts_with(stem); });
    if (variants.size() == 1) variants.clear();
    return variants;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
    if (const std::vector<std::string> variants = variants_of(word, candidates); !variants.empty())
        return "; its variants are " + join_first(variants, 20);
    if (const std::string near = nearest(word, candidates); !near.empty()) {
        return "; did you mean " + in_quotes(near) + "?";
    }
    return candidates.empty() ? "" : "; choose from " + join_first(candidates, 20);
}

}  // namespace loadstone
