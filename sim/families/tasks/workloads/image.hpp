#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace loadstone {

struct Extent {
    std::size_t width;
    std::size_t height;
};

/// Tasks that are the blocks of an image, row by row. In pixels.
struct Tiling {
    Extent image;
    Extent block;
};

/// An image with three bytes a pixel (red, green, blue), top row first.
struct Picture {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<std::uint8_t> rgb;
};

}  // namespace loadstone
