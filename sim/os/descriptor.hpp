#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace loadstone {

/// Throws std::system_error with `errno` and what was being tried.
[[noreturn]] void throw_system_error(const std::string& attempt);

/// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] bool is_open() const { return number_ >= 0; }

private:
    int number_ = -1;
};

/// False on failure, with the cause in `errno`.
[[nodiscard]] bool write_all(int descriptor, std::string_view bytes);
/// Appends until `count` more bytes are there or the file ends. False on failure, with the cause in `errno`.
[[nodiscard]] bool read_up_to(int descriptor, std::size_t count, std::string& bytes);

}  // namespace loadstone
