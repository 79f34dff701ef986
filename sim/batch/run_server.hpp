#pragma once

#include <cstddef>
#include <cstdint>

#include "batch/channel.hpp"
#include "platform/platform.hpp"
#include "scenario/scenario.hpp"

namespace loadstone {

/// What a Result is to hold beside its figures.
struct Details {
    bool chunks = false;
    bool iterations = false;
    bool trace = false;
    std::size_t sketch_marks = 0;  ///< 0 for no sketch
};

struct RunRequest {
    std::size_t run = 0;
    Details details;
    Seconds wall_limit = never;
    bool allow_external = false;
};

/// The first item of a message to a warm process.
enum class Ask : std::uint8_t {
    run,     ///< A RunRequest follows; see Tell for the answer
    routes,  ///< A host and a list of others follow; the answer lists those that it cannot exchange messages with
};

/// The first item of a message about a run.
enum class Tell : std::uint8_t {
    crowd,   ///< A Crowd follows, and the run goes on
    result,  ///< Its Result follows
};

/// The life of a warm process. It loads the platform, and sends the problems found and the Inventory. Then it answers
/// each message from a fork of itself, so that it stays clean and a crash costs one answer.
/// `scenario` may be null if no run will be asked for.
void serve_platform(const Channel& supervisor, const Platform& platform, NetworkModel network,
                    const Scenario* scenario);

}  // namespace loadstone
