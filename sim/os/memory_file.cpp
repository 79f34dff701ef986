#include "sim/os/memory_file.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace loadstone {

MemoryFile::MemoryFile() : descriptor_(::memfd_create("loadstone", MFD_CLOEXEC)) {
    if (!descriptor_.is_open()) throw_system_error("cannot create a file in memory");
}

std::string MemoryFile::path() const { return "/proc/self/fd/" + std::to_string(descriptor()); }

void MemoryFile::write(std::string_view bytes) const {
    if (!write_all(descriptor(), bytes)) throw_system_error("cannot write to a file in memory");
}

std::string MemoryFile::take() const {
    std::string bytes;
    const off_t size = ::lseek(descriptor(), 0, SEEK_CUR);
    if (size == 0) return bytes;
    const bool done = size > 0 && ::lseek(descriptor(), 0, SEEK_SET) == 0 &&
                      read_up_to(descriptor(), static_cast<std::size_t>(size), bytes) &&
                      ::ftruncate(descriptor(), 0) == 0 && ::lseek(descriptor(), 0, SEEK_SET) == 0;
    if (!done) throw_system_error("cannot read a file in memory");
    return bytes;
}

}  // namespace loadstone
