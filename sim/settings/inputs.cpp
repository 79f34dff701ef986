#include "sim/settings/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/crc.hpp>

namespace loadstone {

std::string checksum(std::string_view bytes) {
    constexpr std::uint64_t all_ones = ~std::uint64_t{0};
    boost::crc_optimal<64, 0x42F0E1EBA9EA3693, all_ones, all_ones, true, true> crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return fmt::format("{:016x}", crc.checksum());
}

std::string Inputs::read(const std::filesystem::path& path, const SourceLocation& named_at) {
    constexpr std::size_t most_lines = 50'000'000;
    std::string bytes = read_file(path, named_at);
    if (bytes.size() > most_lines && static_cast<std::size_t>(std::ranges::count(bytes, '\n')) > most_lines)
        throw InputError(named_at,
                         fmt::format(R"("{}" has more than the limit of {} lines)", path.string(), most_lines));
    if (!was_read(path)) files_.push_back({path, checksums_[path] = checksum(bytes)});
    return bytes;
}

std::vector<std::filesystem::path> Inputs::files_named(const std::filesystem::path& path,
                                                       const SourceLocation& named_at) {
    std::vector<std::filesystem::path> files = list_files(path, named_at);
    if (files.front() != path) checksums_.try_emplace(path, fmt::format("{} from {}", files.size(), files_.size()));
    return files;
}

}  // namespace loadstone
