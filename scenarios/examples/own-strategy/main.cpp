#include "sim/cli/cli.hpp"
#include "sim/families/tasks/strategies/queue/chunk_rule.hpp"
#include "sim/family/add_strategy.hpp"

namespace {

using namespace loadstone;

/// A request takes a part of the asker's fair share of what is left, by its benchmark.
class FairPart final : public ChunkRule {
public:
    FairPart(double part, const SchedulerContext& context) : part_(part), workers_(context.workers) {
        for (const WorkerFacts& worker : workers_) total_speed_ += worker.benchmark;
    }

    std::size_t next_size(const Progress& progress, WorkerId asker) override {
        return round_up(part_ * as_real(progress.unassigned) * workers_[asker].benchmark / total_speed_);
    }

private:
    double part_;
    std::vector<WorkerFacts> workers_;
    double total_speed_ = 0;
};

}  // namespace

int main(int count, char** arguments) {
    const Kind kind{
        "fair-part", "A part of the asker's fair share.", {{"part", shape::fraction(), "0.5", "Which part."}}};
    add_strategy(queue_kind(kind, 0, [](const Value& settings, const SchedulerContext& context) {
        return std::make_unique<FairPart>(settings["part"].number(), context);
    }));
    return run_command_line(count, arguments);
}
