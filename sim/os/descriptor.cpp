#include "sim/os/descriptor.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace loadstone {

void throw_system_error(const std::string& attempt) {
    throw std::system_error(errno, std::generic_category(), attempt);
}

Descriptor::~Descriptor() {
    if (is_open()) ::close(number_);
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

bool read_up_to(int descriptor, std::size_t count, std::string& bytes) {
    constexpr std::size_t largest_read = 65536;
    while (count > 0) {
        const std::size_t had = bytes.size();
        bytes.resize(had + std::min(count, largest_read));
        const ssize_t got = ::read(descriptor, bytes.data() + had, bytes.size() - had);
        const std::size_t added = got > 0 ? static_cast<std::size_t>(got) : 0;
        bytes.resize(had + added);
        if (got == 0) return true;
        if (got < 0 && errno != EINTR) return false;
        count -= added;
    }
    return true;
}

}  // namespace loadstone
