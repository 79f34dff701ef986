#pragma once

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "sim/os/folder_lock.hpp"
#include "sim/os/output_file.hpp"
#include "sim/runner/folder_claim.hpp"
#include "sim/runner/record_reader.hpp"
#include "sim/runner/runner.hpp"

namespace loadstone {

/// The folder that `--out` names. Records are appended in run order as they come, so wherever the process dies, the
/// tables hold the first records and at most a torn one. The next call goes on from there.
class ResultFolder {
public:
    /// Gives `take` the record of each run that `next_run` names, in that order.
    using Producer = std::function<void(const RunSource& next_run, const RecordSink& take)>;

    /// Locks and claims the folder (see `claim_folder`), but writes nothing yet. `scenario` is the text of
    /// `scenario.json`.
    ResultFolder(std::filesystem::path folder, Manifest manifest, std::string scenario, const FolderClaim& claim);

    /// Completes the folder, and gives `take` every record in run order, whether it was there already or not.
    /// Runs that ended in an error are tried again. So are those that `needs_details`, if given, names.
    void fill(const Producer& produce, const std::function<bool(std::size_t run)>& needs_details,
              const RecordSink& take);

    [[nodiscard]] const std::filesystem::path& path() const { return folder_; }
    [[nodiscard]] const Manifest& manifest() const { return manifest_; }
    /// That of the results that it held before, if they are kept.
    [[nodiscard]] const std::optional<Manifest>& found() const { return found_; }

private:
    /// The records in a pair of tables. A run's place is its number among the shard's runs.
    struct StoredRecords {
        std::size_t records = 0;
        std::vector<std::size_t> to_redo{};  ///< By place
        bool has_other_columns = false;

        [[nodiscard]] bool has(std::size_t place) const {
            return place < records && !std::ranges::binary_search(to_redo, place);
        }
    };

    [[nodiscard]] RecordReader read(const TablePaths& tables) const {
        return {tables, manifest_.grid, manifest_.shard};
    }
    StoredRecords begin();
    [[nodiscard]] StoredRecords without(const StoredRecords& stored,
                                        const std::function<bool(std::size_t run)>& unwanted) const;
    void set_tables_aside() const;
    void take_back_earlier_tables();
    void open_tables(const RecordReader& kept);
    void append(const Record& record) const;
    void summarise(const Record& record);
    void finish();

    std::filesystem::path folder_;
    Manifest manifest_;
    std::string scenario_;
    FolderLock lock_;
    std::optional<Manifest> found_;

    std::chrono::steady_clock::time_point began_;
    std::optional<OutputFile> runs_;
    std::optional<OutputFile> workers_;
    std::optional<OutputFile> summary_;
    PointTally tally_;
};

}  // namespace loadstone
