#include "sim/os/output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

namespace loadstone {

OutputFile::OutputFile(std::filesystem::path path, std::size_t kept)
    : path_(std::move(path)),
      file_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666)) {
    expect(file_.is_open() && ::ftruncate(file_.number(), static_cast<off_t>(kept)) == 0);
}

void OutputFile::expect(bool success) const {
    if (!success) throw_system_error("cannot write " + path_.string());
}

void OutputFile::append(std::string_view bytes) const { expect(write_all(file_.number(), bytes)); }

void OutputFile::sync() const { expect(::fsync(file_.number()) == 0); }

std::filesystem::path draft_of(const std::filesystem::path& path) { return path.string() + ".draft"; }

void replace_file(const std::filesystem::path& path, std::string_view bytes) {
    const OutputFile draft(draft_of(path));
    draft.append(bytes);
    draft.sync();
    std::filesystem::rename(draft_of(path), path);
}

}  // namespace loadstone
