#include "sim/runner/warm_process.hpp"

#include <sys/wait.h>

#include <csignal>
#include <utility>

#include "sim/runner/wire.hpp"

namespace loadstone {

WarmProcess::WarmProcess(std::shared_ptr<const Platform> platform, NetworkModel network, const Scenario* scenario)
    : platform_(std::move(platform)), network_(network) {
    std::pair<Channel, Channel> ends = Channel::connected_pair();
    // Inherited as ignored, this would leave no child to wait for.
    std::signal(SIGCHLD, SIG_DFL);
    process_ = fork_child(log_, [&] { serve_platform(ends.second, *platform_, network_, scenario); });
    channel_ = std::move(ends.first);
}

WarmProcess::~WarmProcess() {
    if (!is_alive()) return;
    ::kill(process_, SIGKILL);
    ::waitpid(process_, nullptr, 0);
}

std::string WarmProcess::receive() {
    std::optional<std::string> message = channel_.receive();
    if (message) return std::move(*message);
    // A run that it left behind holds its end of the channel only until that run has been killed too.
    const std::optional<std::string> cause =
        is_alive() ? wait_for_child(std::exchange(process_, 0), log_) : std::nullopt;
    throw std::runtime_error(cause.value_or("its process ended"));
}

const Inventory& WarmProcess::inventory() {
    if (!inventory_) {
        inventory_.emplace();
        try {
            wire::unpack(receive(), failure_, refusal_, *inventory_);
        } catch (const std::runtime_error& error) {
            // Aborting is how SimGrid refuses, so its words are all that matter.
            const std::string cause = error.what();
            refusal_ = {{{platform_->name},
                         "SimGrid refuses the platform: " + cause.substr(0, cause.find("; its process ended"))}};
        }
    }
    if (!failure_.empty()) throw std::runtime_error(failure_);
    if (!refusal_.empty()) throw InputError(refusal_);
    return *inventory_;
}

std::vector<HostId> WarmProcess::unreachable(HostId hub, const std::vector<HostId>& others, bool both_ways) {
    inventory();
    // The process writes a byte for each. If it could not, that would pass for a missing route.
    MemoryFile().write(std::string(others.size(), ' '));
    channel_.send(wire::pack(RequestType::routes, hub, others, both_ways));
    std::vector<HostId> found;
    wire::unpack(receive(), found);
    return found;
}

void WarmProcess::start(const RunRequest& request) { channel_.send(wire::pack(RequestType::run, request)); }

std::optional<Result> WarmProcess::take_result(const CrowdSink& crowded,
                                               const std::function<void(const std::string&)>& printed) {
    try {
        if (!inventory_) {
            inventory();
            return std::nullopt;
        }
        const std::string message = receive();
        std::string_view rest = message;
        switch (wire::taken<ReplyType>(rest)) {
            case ReplyType::result: return wire::taken<Result>(rest);
            case ReplyType::crowd: crowded(wire::taken<Crowd>(rest)); break;
            case ReplyType::printed: printed(wire::taken<std::string>(rest)); break;
        }
        return std::nullopt;
    } catch (const std::runtime_error& error) {
        return Result{Status::error, error.what()};
    }
}

}  // namespace loadstone
