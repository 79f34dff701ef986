#include "sim/os/channel.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace loadstone {

std::pair<Channel, Channel> Channel::connected_pair() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw_system_error("cannot connect two processes");
    std::pair<Channel, Channel> pair;
    pair.first.socket_ = Descriptor(ends[0]);
    pair.second.socket_ = Descriptor(ends[1]);
    return pair;
}

void Channel::send(std::string_view message) const {
    const std::size_t size = message.size();
    const std::string framed = std::string(reinterpret_cast<const char*>(&size), sizeof size).append(message);
    for (std::string_view left = framed; !left.empty();) {
        const ssize_t sent = ::send(descriptor(), left.data(), left.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return;
        if (sent > 0) left.remove_prefix(static_cast<std::size_t>(sent));
    }
}

std::optional<std::string> Channel::receive() const {
    std::size_t size = 0;
    std::string header;
    if (!read_up_to(descriptor(), sizeof size, header) || header.size() != sizeof size) return std::nullopt;
    std::memcpy(&size, header.data(), sizeof size);
    std::string message;
    if (!read_up_to(descriptor(), size, message) || message.size() != size) return std::nullopt;
    return message;
}

}  // namespace loadstone
