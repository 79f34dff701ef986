#include "sim/families/tasks/charts/png.hpp"

#include <png.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <stdexcept>
#include <string_view>

namespace loadstone {

std::string png_in_base64(const Picture& picture) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(picture.width),
                    .height = static_cast<png_uint_32>(picture.height),
                    .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.rgb.data(), 0, nullptr) == 0)
        throw std::runtime_error(std::string("cannot encode a picture: ") + image.message);
    bytes.resize(size);
    using namespace boost::archive::iterators;
    using Encoder = base64_from_binary<transform_width<std::string::const_iterator, 6, 8>>;
    return std::string(Encoder(bytes.cbegin()), Encoder(bytes.cend())).append((3 - size % 3) % 3, '=');
}

std::optional<Picture> picture_from(const std::string& png_in_base64) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    constexpr png_uint_32 longest_side = 4096;
    if (png_in_base64.size() % 4 != 0 || png_in_base64.find_first_not_of(digits) != std::string::npos)
        return std::nullopt;
    using namespace boost::archive::iterators;
    // It reads the padding as zeros, which come after the picture's end.
    using Decoder = transform_width<binary_from_base64<std::string::const_iterator>, 8, 6>;
    const std::string bytes(Decoder(png_in_base64.cbegin()), Decoder(png_in_base64.cend()));
    png_image image{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0) return std::nullopt;
    if (image.width > longest_side || image.height > longest_side) {
        png_image_free(&image);
        return std::nullopt;
    }
    image.format = PNG_FORMAT_RGB;
    Picture picture{image.width, image.height, std::vector<std::uint8_t>(std::size_t{3} * image.width * image.height)};
    if (png_image_finish_read(&image, nullptr, picture.rgb.data(), 0, nullptr) == 0) return std::nullopt;
    return picture;
}

}  // namespace loadstone
