#pragma once

#include <string>
#include <string_view>

#include "sim/os/descriptor.hpp"

namespace loadstone {

/// A file with no name on any disk, so nothing is left behind. Forked processes share it.
class MemoryFile {
public:
    MemoryFile();

    [[nodiscard]] int descriptor() const { return descriptor_.number(); }
    /// A path that opens it in this process.
    [[nodiscard]] std::string path() const;
    void write(std::string_view bytes) const;
    /// Its content; it is then empty again.
    [[nodiscard]] std::string take() const;

private:
    Descriptor descriptor_;
};

}  // namespace loadstone
