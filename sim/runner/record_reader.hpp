#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <optional>

#include "sim/runner/record.hpp"
#include "sim/tables/column_order.hpp"

namespace loadstone {

/// The files `runs.csv` and `workers.csv`, or an earlier pair of them.
struct TablePaths {
    std::filesystem::path runs;
    std::filesystem::path workers;
};

/// Reads a shard's records back, up to the first that is not whole, in its turn, and exactly as it would be written.
/// It finds the columns by their headings: a figure that has none is empty, and one that is not known is passed over.
class RecordReader {
public:
    RecordReader(const TablePaths& paths, const RunGrid& grid, Shard shard);

    std::optional<Record> next();
    void skip_all();

    [[nodiscard]] std::size_t records_read() const { return records_; }
    /// Records cannot be appended to tables that have other columns than this program writes.
    [[nodiscard]] bool has_other_columns() const;
    [[nodiscard]] std::vector<std::string> unknown_columns() const;
    [[nodiscard]] std::vector<std::string> missing_columns() const;
    /// The lengths of the files up to the end of the last record read; 0 if a header is wrong.
    [[nodiscard]] std::size_t runs_bytes() const { return runs_bytes_; }
    [[nodiscard]] std::size_t workers_bytes() const { return workers_bytes_; }

private:
    struct Source {
        Source(const std::filesystem::path& path, const std::string& wanted_header);

        /// In the order of the wanted header.
        std::optional<std::string> next_row();

        std::ifstream file;
        std::string header;
        ColumnOrder columns;
        std::size_t bytes_read;
    };

    std::optional<Record> parse_next();

    const RunGrid& grid_;
    Shard shard_;
    Source runs_;
    Source workers_;
    bool ended_ = false;
    std::size_t records_ = 0;
    std::size_t runs_bytes_ = 0;
    std::size_t workers_bytes_ = 0;
};

}  // namespace loadstone
