#include "sim/runner/record_reader.hpp"

#include <algorithm>
#include <iterator>

#include "sim/base/text.hpp"
#include "sim/runner/choices.hpp"
#include "sim/runner/tables.hpp"
#include "sim/tables/csv.hpp"

namespace loadstone {
namespace {

constexpr std::size_t label_column = 3;

/// A cell that is no such number gives one that is written differently, so the row is not accepted.
template <class Number>
void read_figure(const std::string& cell, Number& figure) {
    figure = static_cast<Number>(std::clamp(parse_number(cell).value_or(0), std::is_integral_v<Number> ? 0 : -never,
                                            std::is_integral_v<Number> ? 1e15 : never));
}

/// Hands out a row's cells in turn, and empty ones after the last.
class Cells {
public:
    Cells(std::string_view row, std::size_t first) : cells_(csv_cells(row)), next_(first) {}

    std::string take() { return next_ < cells_.size() ? std::move(cells_[next_++]) : ""; }
    void skip(std::size_t count) { next_ += count; }

private:
    std::vector<std::string> cells_;
    std::size_t next_;
};

}  // namespace

RecordReader::Source::Source(const std::filesystem::path& path, const std::string& wanted_header)
    : file(path, std::ios::binary),
      header(read_csv_row(file).value_or("\n")),
      columns(header, wanted_header),
      bytes_read(header.size()) {}

std::optional<std::string> RecordReader::Source::next_row() {
    std::optional<std::string> row = read_csv_row(file);
    if (!row) return std::nullopt;
    bytes_read += row->size();
    return columns.arrange(std::move(*row));
}

RecordReader::RecordReader(const TablePaths& paths, const RunGrid& grid, Shard shard)
    : grid_(grid), shard_(shard), runs_(paths.runs, runs_header(grid)), workers_(paths.workers, workers_header()) {
    // Without these the strategies cannot be ranked.
    const RankingRule& rule = ranking_rule_of(grid.figures);
    const auto is_missing = [this](const Figure* figure) {
        return figure != nullptr && !runs_.columns.has(figure->name);
    };
    ended_ = !workers_.columns.has("run") ||
             std::ranges::any_of(FigureList{&figure::execution_time, &figure::simulated_time, rule.time, rule.failures},
                                 is_missing);
    if (ended_) return;
    runs_bytes_ = runs_.bytes_read;
    workers_bytes_ = workers_.bytes_read;
}

bool RecordReader::has_other_columns() const {
    return runs_bytes_ > 0 && !(runs_.columns.is_as_wanted() && workers_.columns.is_as_wanted());
}

std::vector<std::string> RecordReader::unknown_columns() const {
    std::vector<std::string> headings = runs_.columns.unknown();
    std::ranges::move(workers_.columns.unknown(), std::back_inserter(headings));
    return headings;
}

std::vector<std::string> RecordReader::missing_columns() const {
    std::vector<std::string> headings = runs_.columns.missing();
    std::ranges::copy(workers_.columns.missing(), std::back_inserter(headings));
    return headings;
}

std::optional<Record> RecordReader::next() {
    std::optional<Record> record = ended_ || shard_.run(records_) >= grid_.runs() ? std::nullopt : parse_next();
    ended_ = !record;
    return record;
}

void RecordReader::skip_all() {
    while (!ended_) next();
}

std::optional<Record> RecordReader::parse_next() {
    const std::optional<std::string> row = runs_.next_row();
    if (!row) return std::nullopt;
    Cells cells(*row, label_column);
    const RunId id = grid_.locate(shard_.run(records_));
    Record record{id, cells.take(), grid_.sweep.parameters(id.point), {}, grid_.figures};
    Result& result = record.result;
    cells.skip(record.parameters.items().size());
    const std::string status = cells.take();
    for (const Status known : {Status::ok, Status::stalled, Status::time_limit}) {
        if (status == name_of(known)) result.status = known;
    }
    result.reason = cells.take();
    for (const Figure* figure : record.figures) {
        const std::string cell = cells.take();
        if (!cell.empty()) result.figures.set(*figure, parse_number(cell).value_or(0));
    }
    if (record.has_choices()) {
        cells.skip(1);
        if (const std::string choices = cells.take(); !choices.empty()) result.choices = choices_from(choices);
    }
    std::size_t workers = 0;
    read_figure(cells.take(), workers);

    std::string worker_rows;
    while (result.workers.size() < workers) {
        const std::optional<std::string> worker_row = workers_.next_row();
        if (!worker_row) return std::nullopt;
        worker_rows += *worker_row;
        Cells worker_cells(*worker_row, label_column + 1);
        WorkerResult& worker = result.workers.emplace_back(WorkerResult{worker_cells.take(), {}});
        for_each_worker_figure(
            worker.figures, [&worker_cells](const Figure&, auto& figure) { read_figure(worker_cells.take(), figure); });
    }
    if (runs_row(record) != *row || workers_rows(record) != worker_rows) return std::nullopt;
    ++records_;
    runs_bytes_ = runs_.bytes_read;
    workers_bytes_ = workers_.bytes_read;
    return record;
}

}  // namespace loadstone
