#pragma once

#include <filesystem>
#include <vector>

#include "sim/runner/manifest.hpp"
#include "sim/runner/result_folder.hpp"

namespace loadstone {

/// The folders of all the shards of one experiment.
class ShardSet {
public:
    /// Throws an InputError that names every shard that is missing, repeated, foreign, unfinished or damaged.
    explicit ShardSet(const std::vector<std::filesystem::path>& folders);

    /// That of the whole experiment.
    [[nodiscard]] Manifest manifest() const;
    [[nodiscard]] std::string scenario() const;
    /// The headings that mean nothing to this program, and so are not merged.
    [[nodiscard]] std::vector<std::string> unknown_columns() const;
    /// Those that some shard lacks. The others lose them too, since a mean of some of the trials would mislead.
    [[nodiscard]] std::vector<std::string> missing_columns() const;
    /// Reads the records that are asked for, which must be in run order.
    void produce(const RunSource& next_run, const RecordSink& take) const;

private:
    struct Part {
        std::filesystem::path folder;
        Manifest manifest;
    };

    [[nodiscard]] std::vector<std::string> in_any_shard(std::vector<std::string> (RecordReader::*headings_of)()
                                                            const) const;
    void check_alike(Problems& problems);
    void check_each_once(Problems& problems);

    std::vector<Part> parts_;
};

}  // namespace loadstone
