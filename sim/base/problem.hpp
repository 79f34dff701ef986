#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace loadstone {

/// Where in a user's input something stands: `render.json: strategies[1].kind`, or `cpu.csv:14`.
struct SourceLocation {
    std::string file;
    std::string key{};     ///< Empty for a whole file or a line
    std::size_t line = 0;  ///< From 1; 0 if unknown
};

struct Problem {
    SourceLocation place;
    std::string cause;

    [[nodiscard]] std::string message() const;
};

/// Bad input. The program prints each problem and exits with status 2.
class InputError : public std::runtime_error {
public:
    InputError(SourceLocation place, std::string cause);
    explicit InputError(std::vector<Problem> problems);

    [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

private:
    std::vector<Problem> problems_;
};

/// Gathers problems, each once, so that a user learns of them all in one go.
class Problems {
public:
    void add(SourceLocation place, std::string cause);
    void add(const InputError& error);

    /// Runs `step`, and keeps its InputError in place of passing it on. True if it went well.
    template <class Step>
    bool attempt(Step&& step) {
        try {
            step();
            return true;
        } catch (const InputError& error) {
            add(error);
            return false;
        }
    }

    [[nodiscard]] const std::vector<Problem>& all() const { return problems_; }
    [[nodiscard]] bool empty() const { return problems_.empty(); }
    /// Past this point, more would only bury the first ones.
    [[nodiscard]] bool full() const { return problems_.size() >= most; }
    void throw_if_any() const;

private:
    static constexpr std::size_t most = 100;
    std::vector<Problem> problems_;
};

/// A user's text for a message: in quotes, with control characters escaped, and cut if it is long.
std::string in_quotes(std::string_view text);

/// The candidate that `word` is most likely a misspelling of, or nothing.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

/// The candidates that are the word with an ending, such as awf-b for awf; none if there is only one.
std::vector<std::string> variants_of(std::string_view word, const std::vector<std::string>& candidates);
/// Lists the word's variants; or `; did you mean "x"?` if a candidate is near; or `; choose from …`.
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace loadstone
