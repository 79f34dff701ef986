#include "sim/families/tasks/strategies/kinds.hpp"
#include "sim/families/tasks/strategies/queue/chunk_rule.hpp"

namespace loadstone {
namespace {

class Guided final : public ChunkRule {
public:
    std::size_t next_size(const Progress& progress, WorkerId /*asker*/) override {
        return divide_up(progress.unassigned, progress.workers);
    }
};

class StaticThenGuided final : public ChunkRule {
public:
    explicit StaticThenGuided(double share) : share_(share) {}

    std::size_t next_size(const Progress& progress, WorkerId asker) override {
        const std::size_t even = round_down(share_ * as_real(progress.tasks) / as_real(progress.workers));
        return progress.chunks < progress.workers && even > 0 ? even : Guided().next_size(progress, asker);
    }

private:
    double share_;
};

}  // namespace

MasterKind guided_kind() {
    return queue_kind({.name = "guided", .help = "Guided self-scheduling: a request takes ⌈R/P⌉.", .aliases = {"gss"}},
                      0, [](const Value&, const SchedulerContext&) { return std::make_unique<Guided>(); });
}

MasterKind pls_kind() {
    return queue_kind({"pls",
                       "The first P chunks are ⌊share × N/P⌋, and the rest guided.",
                       {{"share", shape::fraction(), "0.5", "The part of the tasks that is split evenly."}}},
                      0, [](const Value& settings, const SchedulerContext&) {
                          return std::make_unique<StaticThenGuided>(settings["share"].number());
                      });
}

}  // namespace loadstone
