#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "sim/os/descriptor.hpp"

namespace loadstone {

/// One end of a connection between two processes, which carries whole messages.
class Channel {
public:
    static std::pair<Channel, Channel> connected_pair();

    [[nodiscard]] int descriptor() const { return socket_.number(); }
    /// If the other end is gone, the next `receive` tells.
    void send(std::string_view message) const;
    /// Nothing if the other end is gone.
    [[nodiscard]] std::optional<std::string> receive() const;

private:
    Descriptor socket_;
};

}  // namespace loadstone
