#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/families/tasks/actors/master.hpp"
#include "sim/families/tasks/actors/memory_use.hpp"
#include "sim/families/tasks/actors/stall_detector.hpp"
#include "sim/families/tasks/actors/task_run.hpp"
#include "sim/protocol/run_monitor.hpp"

namespace loadstone {

/// Watches a run from above: records what failures destroy, and ends the run, with the reason, if it can never finish.
class TaskMonitor final : public RunMonitor {
public:
    TaskMonitor(TaskRun& context, const Master& master);

    void message_arrived(MessageId message) override;
    void message_lost(MessageId message, Outage cause) override;
    void actor_down(ActorId actor) override;
    void actor_up(ActorId actor) override;
    void idle() override;

private:
    struct Delivered {
        ChunkId chunk;
        CarriedTasks tasks;
        std::size_t results_due;  ///< In tasks
    };
    struct WorkerState {
        std::vector<Delivered> chunks;  ///< Those that it holds, or whose results are on their way
        std::string data_loss;          ///< Why it last lost data, or missed some
    };

    void deliver(const TaskMessage& message);
    void result_ended(const TaskMessage& result);
    void note_retry(WorkerId worker);
    void lose(ChunkId chunk, std::string cause);
    [[nodiscard]] bool only_requests_remain();
    [[nodiscard]] std::string why_stalled(bool gives_up = false);
    [[nodiscard]] std::optional<std::string> lost_work() const;
    [[nodiscard]] std::optional<std::string> starved_work() const;

    TaskRun& context_;
    const Master& master_;
    StallDetector stall_detector_;
    MemoryUse memory_;
    std::vector<WorkerState> workers_;
    ChunkId first_open_chunk_ = 0;
    std::vector<std::pair<ChunkId, std::string>> losses_;  ///< With their causes, in order of time
    std::string lost_request_;                             ///< Why the latest request was
};

}  // namespace loadstone
