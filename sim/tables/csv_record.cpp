#include "sim/tables/csv_record.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace loadstone {
namespace {

std::size_t closing_quote(std::string_view text, std::size_t opening) {
    std::size_t at = text.find('"', opening + 1);
    while (at != std::string_view::npos && text.substr(at + 1).starts_with('"')) at = text.find('"', at + 2);
    return at;
}

}  // namespace

void CsvRecord::read(std::string_view text, std::string_view separators) {
    const auto ends_cell = [&](std::size_t at) {
        return at == text.size() || text[at] == '\n' || std::ranges::count(separators, text[at]) > 0;
    };
    const auto past_spaces = [&](std::size_t at) {
        while (!ends_cell(at) && is_space(text[at])) ++at;
        return at;
    };
    cells.clear();
    fault = Fault::none;
    for (std::size_t begin = 0;;) {
        std::size_t end = past_spaces(begin);
        if (text.substr(end).starts_with('"')) {
            const std::size_t closing = closing_quote(text, end);
            if (closing == std::string_view::npos) {
                fault = Fault::open_quote;
            } else if (text.substr(end, closing - end).find('\n') != std::string_view::npos &&
                       !ends_cell(past_spaces(closing + 1))) {
                fault = Fault::stray_quote;
            } else {
                end = closing;
            }
        }
        while (!ends_cell(end)) ++end;
        cells.push_back(text.substr(begin, end - begin));
        begin = end + 1;
        if (end < text.size() && text[end] != '\n') continue;
        size = std::min(begin, text.size());
        return;
    }
}

bool is_quoted(std::string_view cell) { return cell.size() >= 2 && cell.front() == '"' && cell.back() == '"'; }

std::string unquoted(std::string_view cell) {
    if (!is_quoted(cell)) return std::string(cell);
    std::string text;
    for (std::size_t i = 1; i + 1 < cell.size(); ++i) {
        text += cell[i];
        if (cell[i] == '"' && cell[i + 1] == '"') ++i;
    }
    return text;
}

}  // namespace loadstone
