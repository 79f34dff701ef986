#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/master_worker/master.hpp"
#include "protocol/master_worker/memory_use.hpp"
#include "protocol/master_worker/prospects.hpp"
#include "protocol/master_worker/task_stage.hpp"
#include "protocol/scorer.hpp"

namespace loadstone {

/// Watches a run from above: records what failures destroy, and ends the run, with the reason, if it can never finish.
class Referee final : public Scorer {
public:
    Referee(TaskStage& stage, const Master& master);

    void message_arrived(MessageId message) override;
    void message_lost(MessageId message, Outage cause) override;
    void actor_down(ActorId actor) override;
    void actor_up(ActorId actor) override;
    void idle() override;

private:
    struct Delivered {
        ChunkId chunk;
        std::size_t results_due;  ///< In tasks
    };
    struct WorkerState {
        std::vector<Delivered> chunks;  ///< Those that it holds, or whose results are on their way
        std::string data_loss;          ///< Why it last lost data, or missed some
    };

    void deliver(const Message& message);
    void result_ended(const Message& result);
    void note_setback(WorkerId worker);
    void lose(ChunkId chunk, std::string cause);
    [[nodiscard]] bool only_requests_remain();
    [[nodiscard]] std::string why_stalled(bool gives_up = false);
    [[nodiscard]] std::optional<std::string> lost_work() const;
    [[nodiscard]] std::optional<std::string> starved_work() const;

    TaskStage& stage_;
    const Master& master_;
    Prospects prospects_;
    MemoryUse memory_;
    std::vector<WorkerState> workers_;
    ChunkId first_open_chunk_ = 0;
    std::vector<std::pair<ChunkId, std::string>> losses_;  ///< With their causes, in order of time
    std::string lost_request_;                             ///< Why the latest request was
};

}  // namespace loadstone
