#include "sim/protocol/chunk_monitor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace loadstone {

void ChunkMonitor::message_arrived(MessageId message) {
    RunMonitor::message_arrived(message);
    const ChunkId chunk = chunk_in(message);
    if (chunk == no_chunk) return;
    const Lane to = timeline_.transfers[message].to;
    if (to == workers()) return release(chunk);
    held_[to].push_back(chunk);
    memory_taken(to, memory_for(timeline_.chunks[chunk]));
}

void ChunkMonitor::message_lost(MessageId message, Outage cause) {
    RunMonitor::message_lost(message, cause);
    if (const ChunkId chunk = chunk_in(message); chunk != no_chunk) drop(chunk);
}

void ChunkMonitor::actor_down(ActorId actor) {
    RunMonitor::actor_down(actor);
    if (actor >= workers()) return;
    for (const ChunkId chunk : std::exchange(held_[actor], {})) timeline_.chunks[chunk].outcome = Outcome::lost;
}

void ChunkMonitor::use(std::size_t computation) {
    run_.log_result(computation);
    ++results_used_;
}

void ChunkMonitor::drop(ChunkId chunk) {
    timeline_.chunks[chunk].outcome = Outcome::lost;
    release(chunk);
}

void ChunkMonitor::release(ChunkId chunk) {
    const WorkerId worker = timeline_.chunks[chunk].worker;
    const auto place = std::ranges::find(held_[worker], chunk);
    if (place == held_[worker].end()) return;
    held_[worker].erase(place);
    memory_taken(worker, -memory_for(timeline_.chunks[chunk]));
}

void ChunkMonitor::stall_if_master_is_stuck() {
    const ActorId master = workers();
    if (simulation_.is_receiving(master)) return;
    if (simulation_.computes_for_ever(master)) return stall(starved(master, "has a message to handle"));
    stall(fmt::format("host {} waits to send, and a link never again has bandwidth to give", host_name(master)));
}

}  // namespace loadstone
