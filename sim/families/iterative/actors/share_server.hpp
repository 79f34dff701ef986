#pragma once

#include <map>
#include <memory>
#include <vector>

#include "sim/families/iterative/actors/client_table.hpp"
#include "sim/protocol/chunk_monitor.hpp"

namespace loadstone {

/// The server's actor. It hosts the strategy, and knows only what messages and its timers tell it.
class ShareServer {
public:
    ShareServer(ShareRun& context, ChunkMonitor& monitor, Actor& self);

    void run();

private:
    /// A round's items are split once as planned, and then again in further passes for as long as shares are given up.
    struct Pass {
        std::size_t number = 0;
        Seconds start = 0;
        Seconds length = 0;  ///< That expected, or the time of the latest result if that is longer
    };

    struct SentShare {
        Seconds assigned;
        bool is_copy;
    };

    void run_round(TaskRange items);
    void hand_out(std::vector<TaskRange> ranges);
    void collect();
    [[nodiscard]] Seconds timeout() const;
    void wait(Seconds deadline);

    ShareRun& context_;
    ChunkMonitor& monitor_;
    Actor& self_;
    std::unique_ptr<Splitter> splitter_;
    ClientTable clients_;
    Pass pass_;
    std::vector<SentShare> sent_;                     ///< By ChunkId
    std::map<ChunkId, std::vector<TaskRange>> open_;  ///< The shares whose items are neither done nor handed out again
};

}  // namespace loadstone
