#pragma once

#include <vector>

#include "sim/engine/simulation.hpp"

namespace loadstone {

/// Sets the end of an entry in the Timeline when its scope ends, even if that is because the host went down.
template <class Entry>
class EndsWithScope {
public:
    EndsWithScope(std::vector<Entry>& entries, Entry entry, const Simulation& simulation)
        : entries_(entries), index_(entries.size()), simulation_(simulation) {
        entries.push_back(entry);
    }
    EndsWithScope(const EndsWithScope&) = delete;
    EndsWithScope& operator=(const EndsWithScope&) = delete;
    ~EndsWithScope() { entries_[index_].end = simulation_.now(); }

    [[nodiscard]] std::size_t index() const { return index_; }

private:
    std::vector<Entry>& entries_;
    std::size_t index_;
    const Simulation& simulation_;
};

}  // namespace loadstone
