#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "sim/families/iterative/log.hpp"
#include "sim/families/iterative/strategies/splitter.hpp"
#include "sim/families/iterative/workload.hpp"
#include "sim/protocol/run_context.hpp"

namespace loadstone {

struct ShareMessage {
    /// The server sends the first three: a probe is a share of the benchmark. A client says `hello` when it has come
    /// up, and answers a poll with `idle`, or with `hello` if it has had no probe since.
    enum class Kind : std::uint8_t { share, probe, poll, result, probe_result, hello, idle };

    static constexpr std::size_t unasked = std::numeric_limits<std::size_t>::max();

    Kind kind;
    WorkerId client;
    std::size_t serial = 0;  ///< Of the server's latest share or probe for the client; an answer has its question's
    std::size_t items = 0;
    ChunkId chunk = no_chunk;
    std::size_t computation = 0;  ///< A result's
};

/// What the server of a divisible load, which is the master, and its clients share.
struct ShareRun : RunContextFor<ShareMessage> {
    using RunContextFor::RunContextFor;

    [[nodiscard]] const DivisibleLoad& load() const { return load_; }
    [[nodiscard]] const Splitting& splitting() const { return setup.strategy_as<Splitting>(); }
    [[nodiscard]] Bytes input_of(std::size_t items) const { return static_cast<double>(items) * load().input_bytes; }
    [[nodiscard]] Bytes output_of(std::size_t items) const { return static_cast<double>(items) * load().output_bytes; }
    /// The iterations are alike, so the first stands for all.
    [[nodiscard]] Flops cost_of(std::size_t items, WorkerId client) const {
        return workload().cost_on(0, host_of(client), load().cost_of(static_cast<double>(items)));
    }

    IterationLog iterations;

private:
    const DivisibleLoad& load_ = setup.environment.workload_as<IterativeWorkload>().load;
};

}  // namespace loadstone
