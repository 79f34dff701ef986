#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

namespace loadstone {

/// A copy that never changes, and costs a fork nothing however large it is: a large one lies in shared memory, whose
/// page tables are not copied.
class InheritedBytes {
public:
    explicit InheritedBytes(std::span<const std::byte> bytes);
    InheritedBytes(InheritedBytes&& other) noexcept;
    InheritedBytes& operator=(InheritedBytes&&) = delete;
    ~InheritedBytes();

    template <class Item>
    requires std::is_trivially_copyable_v<Item>
    [[nodiscard]] std::span<const Item> as() const { return {static_cast<const Item*>(data_), size_ / sizeof(Item)}; }

private:
    void* data_;
    std::size_t size_;
};

}  // namespace loadstone
