#include "protocol/iterative/share_referee.hpp"
#include "protocol/iterative/share_server.hpp"

namespace loadstone {
namespace {

/// One client, from when its host comes up until it goes down.
[[noreturn]] void live_as_client(ShareStage& stage, ShareReferee& referee, Actor& self) {
    using Sort = ShareMessage::Kind;
    bool has_joined = self.up_since_start();
    std::optional<MessageId> latest;
    const auto answer = [&](ShareMessage message, Sort kind) {
        message.kind = kind;
        latest = stage.post.send(self, stage.master(), stage.output_of(message.items), message);
    };
    if (!has_joined) answer({Sort::hello, self.id(), ShareMessage::unasked}, Sort::hello);
    for (;;) {
        const MessageId id = stage.post.receive(self).value();
        ShareMessage message = stage.post.message(id);
        if (message.kind == Sort::poll) {
            if (!stage.post.crossed(latest, id)) answer(message, has_joined ? Sort::idle : Sort::hello);
        } else if (message.kind == Sort::probe) {
            has_joined = true;
            stage.post.spend(self, stage.cost_of(message.items));
            answer(message, Sort::probe_result);
        } else if (has_joined) {
            message.computation = stage.compute(
                self, {message.chunk, 0, message.items, stage.cost_of(message.items), stage.simulation.now()});
            answer(message, Sort::result);
        } else {
            // It was meant for the client that the host ran before it went down.
            referee.drop(message.chunk);
        }
    }
}

}  // namespace

Timeline run_iterative(const RunSetup& setup) {
    ShareStage stage(setup);
    ShareReferee referee(stage);
    stage.add_workers([&](Actor& self) { live_as_client(stage, referee, self); });
    stage.add_master([&](Actor& self) {
        ShareServer(stage, referee, self).run();
        referee.finish();
    });
    stage.run(referee);
    return std::move(stage.timeline);
}

}  // namespace loadstone
