#include "sim/runner/record_reader.hpp"

#include <algorithm>

#include "sim/tables/csv.hpp"
#include "sim/base/text.hpp"
#include "sim/runner/choices.hpp"
#include "sim/runner/tables.hpp"

namespace loadstone {
namespace {

constexpr std::size_t label_column = 3;

/// A cell that is no such number gives one that is written differently, so the row is not accepted.
template <class Number>
void read_figure(const std::string& cell, Number& figure) {
    figure = static_cast<Number>(std::clamp(parse_number(cell).value_or(0), std::is_integral_v<Number> ? 0 : -never,
                                            std::is_integral_v<Number> ? 1e15 : never));
}

template <class Number>
void read_figure(const std::string& cell, std::optional<Number>& figure) {
    if (!cell.empty()) read_figure(cell, figure.emplace());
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

RecordReader::RecordReader(const TablePaths& paths, const RunGrid& grid, Shard shard)
    : grid_(grid), shard_(shard), runs_(paths.runs, std::ios::binary), workers_(paths.workers, std::ios::binary) {
    ended_ = read_csv_row(runs_) != runs_header(grid) || read_csv_row(workers_) != workers_header();
    if (ended_) return;
    runs_bytes_ = runs_header(grid).size();
    workers_bytes_ = workers_header().size();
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
    const std::optional<std::string> row = read_csv_row(runs_);
    if (!row) return std::nullopt;
    Cells cells(*row, label_column);
    const RunId id = grid_.locate(shard_.run(records_));
    Record record{id, cells.take(), grid_.sweep.parameters(id.point), {}, grid_.workload_fields};
    Result& result = record.result;
    cells.skip(record.parameters.items().size());
    const std::string status = cells.take();
    for (const Status known : {Status::ok, Status::stalled, Status::time_limit}) {
        if (status == name_of(known)) result.status = known;
    }
    result.reason = cells.take();
    Record::for_each_figure(record, [&cells](const char*, auto& figure) { read_figure(cells.take(), figure); });
    if (record.has_choices()) {
        cells.skip(1);
        if (const std::string choices = cells.take(); !choices.empty()) result.choices = choices_from(choices);
    }
    std::size_t workers = 0;
    read_figure(cells.take(), workers);

    std::string worker_rows;
    while (result.workers.size() < workers) {
        const std::optional<std::string> worker_row = read_csv_row(workers_);
        if (!worker_row) return std::nullopt;
        worker_rows += *worker_row;
        Cells worker_cells(*worker_row, label_column + 1);
        WorkerResult& worker = result.workers.emplace_back(WorkerResult{worker_cells.take(), {}});
        for_each_worker_figure(
            worker.figures, [&worker_cells](const char*, auto& figure) { read_figure(worker_cells.take(), figure); });
    }
    if (runs_row(record) != *row || workers_rows(record) != worker_rows) return std::nullopt;
    ++records_;
    runs_bytes_ += row->size();
    workers_bytes_ += worker_rows.size();
    return record;
}

}  // namespace loadstone
