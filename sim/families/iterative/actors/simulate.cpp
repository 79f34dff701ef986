#include "sim/families/iterative/actors/simulate.hpp"

#include "sim/families/iterative/actors/share_monitor.hpp"
#include "sim/families/iterative/actors/share_server.hpp"

namespace loadstone {
namespace {

/// One client, from when its host comes up until it goes down.
[[noreturn]] void run_client(ShareRun& context, ShareMonitor& monitor, Actor& self) {
    using Sort = ShareMessage::Kind;
    bool has_joined = self.up_since_start();
    std::optional<MessageId> latest;
    const auto answer = [&](ShareMessage message, Sort kind) {
        message.kind = kind;
        latest = context.messenger.send(self, context.master(), context.output_of(message.items), message);
    };
    if (!has_joined) answer({Sort::hello, self.id(), ShareMessage::unasked}, Sort::hello);
    for (;;) {
        const MessageId id = context.messenger.receive(self).value();
        ShareMessage message = context.messenger.message(id);
        if (message.kind == Sort::poll) {
            if (!context.messenger.crossed(latest, id)) answer(message, has_joined ? Sort::idle : Sort::hello);
        } else if (message.kind == Sort::probe) {
            has_joined = true;
            context.messenger.spend(self, context.cost_of(message.items));
            answer(message, Sort::probe_result);
        } else if (has_joined) {
            message.computation = context.compute(
                self, {message.chunk, 0, message.items, context.cost_of(message.items), context.simulation.now()});
            answer(message, Sort::result);
        } else {
            // It was meant for the client that the host ran before it went down.
            monitor.drop(message.chunk);
        }
    }
}

}  // namespace

Timeline run_iterative(const RunSetup& setup) {
    ShareRun context(setup);
    ShareMonitor monitor(context);
    context.add_workers([&](Actor& self) { run_client(context, monitor, self); });
    context.add_master([&](Actor& self) {
        ShareServer(context, monitor, self).run();
        monitor.finish();
    });
    context.run(monitor);
    return context.take_timeline(std::move(context.iterations));
}

}  // namespace loadstone
