#include "sim/families/tasks/workloads/cost_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/tables/table.hpp"

namespace loadstone {
namespace {

/// Netpbm's grey map: a magic number, width, height and the greatest value, then the samples.
class PgmReader {
public:
    PgmReader(std::string_view bytes, std::string file)
        : raw_(bytes[1] == '5'), rest_(bytes.substr(2)), file_(std::move(file)) {}

    CostMap read() {
        CostMap map{{number("the width"), number("the height")}, {}};
        const std::size_t greatest = number("the greatest value");
        if (greatest == 0 || greatest > 65535) reject("the greatest value must be from 1 to 65535");
        const std::size_t samples = map.cells.width * map.cells.height;
        const std::size_t sample_bytes = raw_ && greatest > 255 ? 2 : 1;
        if (samples == 0 || samples * sample_bytes >= rest_.size()) {
            reject(fmt::format("it does not hold the {} × {} values that its header promises", map.cells.width,
                               map.cells.height));
        }
        if (raw_) rest_.remove_prefix(1);
        for (std::size_t i = 0; i < samples; ++i) {
            const std::size_t sample = raw_ ? raw_sample(sample_bytes) : number("a value");
            if (sample > greatest)
                reject(fmt::format("the value {} is above the header's greatest, {}", sample, greatest));
            map.costs.push_back(static_cast<double>(sample));
        }
        if (!raw_ && !next_word().empty()) reject("it holds more values than its header promises");
        return map;
    }

private:
    [[noreturn]] void reject(const std::string& cause) const { throw InputError({file_}, "bad PGM image: " + cause); }

    std::string_view next_word() {
        while (!rest_.empty() && (is_space(rest_.front()) || rest_.front() == '#')) {
            rest_.remove_prefix(rest_.front() == '#' ? std::min(rest_.find_first_of("\r\n"), rest_.size()) : 1);
        }
        const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\r\n#"));
        rest_.remove_prefix(word.size());
        return word;
    }

    std::size_t number(std::string_view what) {
        const std::string_view word = next_word();
        if (word.empty() || word.size() > 9 || !std::ranges::all_of(word, is_digit)) {
            reject(fmt::format("{} is {}", what,
                               word.empty() ? "missing" : in_quotes(word) + ", which is no whole number"));
        }
        return std::stoul(std::string(word));
    }

    std::size_t raw_sample(std::size_t bytes) {
        std::size_t sample = 0;
        for (const char byte : rest_.substr(0, bytes)) sample = sample * 256 + static_cast<unsigned char>(byte);
        rest_.remove_prefix(bytes);
        return sample;
    }

    bool raw_;
    std::string_view rest_;
    std::string file_;
};

bool is_pgm(std::string_view bytes) {
    return bytes.size() > 2 && (bytes.starts_with("P2") || bytes.starts_with("P5")) &&
           (is_space(bytes[2]) || bytes[2] == '#');
}

/// True for 0, 1, 2, … or 1, 2, 3, …: what a data frame's export puts above and beside a grid. A small grid may well
/// begin 1, 2.
bool looks_like_labels(const std::vector<double>& numbers, bool is_likely) {
    const auto skips = [](double a, double b) { return b != a + 1; };
    return numbers.size() >= (is_likely || numbers.front() == 0 ? 2 : 8) && numbers.front() <= 1 &&
           std::ranges::adjacent_find(numbers, skips) == numbers.end();
}

CostMap grid_of(const Table& table, Inputs& inputs) {
    const bool is_headed = !table.header().empty();
    // A data frame's index has no heading.
    const std::size_t first = is_headed && table.columns() > 1 && table.heading(0).empty() ? 1 : 0;
    if (is_headed && first == 0 && table.columns() <= 4 && table.rows() > table.columns()) {
        throw InputError({table.place(0).file},
                         "this looks like a list of cells under headings; a cost map is a grid, with a row for each "
                         "row of the image and no header");
    }
    const std::size_t width = table.columns() - first;
    CostMap map{{width, table.rows()}, std::vector<double>(width * table.rows())};
    std::vector<double> top_row;
    for (std::size_t column = 0; column < width; ++column) {
        const std::vector<double> costs = table.amounts(first + column, Unit::none);
        for (std::size_t row = 0; row < costs.size(); ++row) map.costs[row * width + column] = costs[row];
        top_row.push_back(costs.front());
        if (first + column == 0 && looks_like_labels(costs, !table.titles().empty() || is_headed))
            inputs.warn(table.place(0), "the first column looks like row numbers, but is read as costs");
    }
    if (!is_headed && looks_like_labels(top_row, false))
        inputs.warn(table.place(0), "this row looks like column numbers, but is read as costs");
    return map;
}

/// The share of one cell that lies in one block, along one axis.
struct Overlap {
    std::size_t cell;
    std::size_t block;
    double share;
};

std::vector<Overlap> overlaps(std::size_t cells, std::size_t pixels, std::size_t block_pixels) {
    // In units of one pixel ÷ cells, every edge is a whole number.
    std::vector<Overlap> found;
    for (std::size_t at = 0; at < cells * pixels;) {
        const std::size_t cell = at / pixels;
        const std::size_t block = at / (block_pixels * cells);
        const std::size_t end = std::min((cell + 1) * pixels, (block + 1) * block_pixels * cells);
        found.push_back({cell, block, static_cast<double>(end - at) / static_cast<double>(pixels)});
        at = end;
    }
    return found;
}

}  // namespace

CostMap parse_cost_map(std::string_view bytes, const std::string& file, Inputs& inputs) {
    const auto from_text = [&](std::string text) {
        return is_pgm(text) ? PgmReader(text, file).read() : grid_of(Table(std::move(text), file), inputs);
    };
    CostMap map = is_pgm(bytes) ? PgmReader(bytes, file).read() : from_text(as_plain_text(std::string(bytes)));
    const double greatest = std::ranges::max(map.costs);
    if (greatest == 0) throw InputError({file}, "every cost is 0, so there is no work to spread");
    if (!std::isfinite(greatest * static_cast<double>(map.costs.size())))
        throw InputError({file}, "the costs are too large to add up");
    return map;
}

Extent block_grid(Extent image, Extent block) {
    return {(image.width + block.width - 1) / block.width, (image.height + block.height - 1) / block.height};
}

std::vector<double> block_costs(const CostMap& map, Extent image, Extent block) {
    const Extent grid = block_grid(image, block);
    std::vector<double> costs(grid.width * grid.height);
    const std::vector<Overlap> across = overlaps(map.cells.width, image.width, block.width);
    for (const Overlap& y : overlaps(map.cells.height, image.height, block.height)) {
        for (const Overlap& x : across) {
            costs[y.block * grid.width + x.block] += map.costs[y.cell * map.cells.width + x.cell] * x.share * y.share;
        }
    }
    return costs;
}

}  // namespace loadstone
