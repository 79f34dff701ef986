#pragma once

#include <cstddef>
#include <vector>

namespace loadstone {

/// A queue that takes no memory while it has never held anything, unlike std::queue: a run may have one for each of a
/// million workers.
template <class Item>
class Fifo {
public:
    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] std::size_t size() const { return items_.size() - first_; }

    void push(const Item& item) { items_.push_back(item); }
    /// It must not be empty.
    Item pop() {
        const Item item = items_[first_++];
        if (2 * first_ >= items_.size()) {
            items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(first_));
            first_ = 0;
        }
        return item;
    }

private:
    std::vector<Item> items_;
    std::size_t first_ = 0;
};

}  // namespace loadstone
