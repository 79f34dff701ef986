#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace loadstone {

/// One record of RFC 4180, with \n line ends. A cell that begins with a quote may hold separators, line breaks and
/// doubled quotes. Anywhere else a quote is an ordinary character.
struct CsvRecord {
    enum class Fault {
        none,
        open_quote,   ///< The text ends inside quotes
        stray_quote,  ///< A cell of several lines goes on after its closing quote
    };

    /// Becomes the first record of `text`, cut at each of the `separators`.
    void read(std::string_view text, std::string_view separators);

    std::vector<std::string_view> cells;  ///< As written, with their quotes
    std::size_t size = 0;                 ///< In bytes, with its line end
    Fault fault = Fault::none;
};

bool is_quoted(std::string_view cell);
/// What a cell says: without the quotes around it, and with doubled quotes single.
std::string unquoted(std::string_view cell);

}  // namespace loadstone
