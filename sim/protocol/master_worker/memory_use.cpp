#include "sim/protocol/master_worker/memory_use.hpp"

#include <algorithm>
#include <utility>

namespace loadstone {

bool MemoryUse::has_limit(WorkerId worker) const {
    return context_.setup.environment.inventory.hosts[context_.host_of(worker)].memory.has_value();
}

Bytes MemoryUse::count(ChunkId chunk, int sign) {
    const WorkerId worker = context_.timeline.chunks[chunk].worker;
    if (!has_limit(worker)) return 0;
    const Strategy& strategy = context_.setup.strategy;
    const CommonInputs& common = context_.workload().common_inputs;
    Bytes input = 0;
    Bytes output = 0;
    for (const TaskId id : context_.timeline.chunks[chunk].tasks) {
        const Task& task = context_.workload().tasks[id];
        input += task.input_bytes;
        output = strategy.streams_results ? std::max(output, task.output_bytes) : output + task.output_bytes;
        if (!strategy.keeps_common_input) continue;
        int& uses = holdings_[worker].common_input_uses[common.of(id)];
        // Only the first use and the last change what is held.
        if (uses > 0 && uses + sign > 0) input -= common.bytes[common.of(id)];
        uses += sign;
    }
    return input + output;
}

Bytes MemoryUse::claim(const TaskMessage& message) {
    if (!has_limit(message.worker)) return 0;
    const bool brings_shared_data =
        message.carries_shared_data && !std::exchange(holdings_[message.worker].shared_data, true);
    return (message.kind == TaskMessage::Kind::chunk ? count(message.subject, 1) : 0) +
           (brings_shared_data ? context_.workload().shared_bytes : 0);
}

}  // namespace loadstone
