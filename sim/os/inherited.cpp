#include "sim/os/inherited.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <utility>

namespace loadstone {
namespace {

/// A mapping costs a fork about as much as this many bytes of the heap.
constexpr std::size_t smallest_mapping = 256 << 10U;

void* allocate(std::size_t size) {
    if (size < smallest_mapping) return ::operator new(size);
    void* const mapping = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr): the macro's own cast
    return mapping;
}

}  // namespace

InheritedBytes::InheritedBytes(std::span<const std::byte> bytes) : data_(allocate(bytes.size())), size_(bytes.size()) {
    std::ranges::copy(bytes, static_cast<std::byte*>(data_));
}

InheritedBytes::InheritedBytes(InheritedBytes&& other) noexcept
    : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}

InheritedBytes::~InheritedBytes() {
    if (size_ < smallest_mapping) {
        ::operator delete(data_);
    } else {
        ::munmap(data_, size_);
    }
}

}  // namespace loadstone
