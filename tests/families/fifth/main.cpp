// Loadstone with one more family of work: a chain of tasks, of which each needs the one before.

#include "sim/cli/cli.hpp"
#include "sim/family/families.hpp"
#include "sim/protocol/chunk_monitor.hpp"

namespace {

using namespace loadstone;

constexpr Figure moves{"moves", Figure::Unit::count, "How often the chain went on with another worker.", true, "moves"};

/// Task k goes to worker k·stride mod P.
struct Striding {
    WorkerId stride;
};

struct ChainMessage {
    ChunkId chunk;
    TaskId task;
    std::size_t computation = 0;
};

using ChainRun = RunContextFor<ChainMessage>;

class ChainMonitor final : public ChunkMonitor {
public:
    explicit ChainMonitor(ChainRun& context) : ChunkMonitor(context), context_(context) {}
    void idle() override { stall("the chain is broken"); }

private:
    [[nodiscard]] ChunkId chunk_in(MessageId message) const override {
        return context_.messenger.message(message).chunk;
    }
    [[nodiscard]] Bytes memory_for(const Chunk& /*chunk*/) const override { return 0; }

    ChainRun& context_;
};

Timeline run_chain(const RunSetup& setup) {
    ChainRun context(setup);
    ChainMonitor monitor(context);
    Messenger<ChainMessage>& messenger = context.messenger;
    context.add_workers([&](Actor& self) {
        for (;;) {
            ChainMessage message = messenger.message(messenger.receive(self).value());
            const Flops cost = context.workload().cost_on(message.task, context.host_of(self.id()));
            message.computation = context.compute(self, {message.chunk, 0, 1, cost, context.simulation.now()});
            messenger.send(self, context.master(), 0, message);
        }
    });
    context.add_master([&](Actor& self) {
        for (TaskId task = 0; task < context.workload().size(); ++task) {
            const WorkerId worker = task * setup.strategy_as<Striding>().stride % context.workers();
            messenger.send(self, worker, 0, {context.log_chunk({worker, {task}, context.simulation.now()}), task});
            monitor.use(messenger.message(messenger.receive(self).value()).computation);
        }
        monitor.finish();
    });
    context.run(monitor);
    return context.take_timeline();
}

void count_moves(const Timeline& timeline, const RunEnvironment& /*environment*/, Result& result) {
    std::size_t count = 0;
    for (ChunkId chunk = 1; chunk < timeline.chunks.size(); ++chunk)
        count += timeline.chunks[chunk].worker != timeline.chunks[chunk - 1].worker ? 1U : 0U;
    result.figures.set_count(moves, count);
}

WorkloadSource make_chain(const Value& settings, Inputs& /*inputs*/) {
    return same_in_every_trial(
        [length = settings["length"].count()] { return Workload(std::vector<Task>(length, {1e9})); });
}

StrategyKind<Striding> striding_kind(const char* name, const char* help, WorkerId stride) {
    return {{name, help, {}}, [stride](const Value&) { return Striding{stride}; }};
}

}  // namespace

int main(int count, char** arguments) {
    add_family({
        .name = "chain",
        .noun = "a chain",
        .workloads = {{{"chain", "Tasks of 1 Gf in a row.", {{"length", shape::whole(1, 1000), "4", "How many."}}},
                       make_chain}},
        .strategies = {striding_kind("stay", "All on the first worker.", 0),
                       striding_kind("rotate", "Each on the next.", 1)},
        .simulate = run_chain,
        .figures = {&moves},
        .measure = count_moves,
    });
    return run_command_line(count, arguments);
}
