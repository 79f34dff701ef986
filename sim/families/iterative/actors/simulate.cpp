#include "sim/families/iterative/actors/simulate.hpp"

#include "sim/families/iterative/actors/share_monitor.hpp"
#include "sim/families/iterative/actors/share_server.hpp"
#include "sim/strategy/checks.hpp"

namespace loadstone {
namespace {

/// One client, from when its host comes up until it goes down.
[[noreturn]] void run_client(ShareRun& context, ShareMonitor& monitor, Actor& self) {
    using MessageKind = ShareMessage::Kind;
    bool has_joined = self.up_since_start();
    std::optional<MessageId> latest;
    const auto answer = [&](ShareMessage message, MessageKind kind) {
        message.kind = kind;
        latest = context.messenger.send(self, context.master(), context.output_of(message.items), message);
    };
    if (!has_joined) answer({MessageKind::hello, self.id(), ShareMessage::unasked}, MessageKind::hello);
    for (;;) {
        const MessageId id = context.messenger.receive(self).value();
        ShareMessage message = context.messenger.message(id);
        if (message.kind == MessageKind::poll) {
            if (!context.messenger.crossed(latest, id))
                answer(message, has_joined ? MessageKind::idle : MessageKind::hello);
        } else if (message.kind == MessageKind::probe) {
            has_joined = true;
            context.messenger.spend(self, context.cost_of(message.items, self.id()));
            answer(message, MessageKind::probe_result);
        } else if (has_joined) {
            message.computation = context.compute(
                self,
                {message.chunk, 0, message.items, context.cost_of(message.items, self.id()), context.simulation.now()});
            answer(message, MessageKind::result);
        } else {
            // It was meant for the client that the host ran before it went down.
            monitor.drop(message.chunk);
        }
    }
}

}  // namespace

Timeline run_iterative(const RunSetup& setup) {
    ShareRun context(setup);
    check_timeout(context.splitting().timeout.value_or(context.splitting().timeout_factor), "timeout");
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
