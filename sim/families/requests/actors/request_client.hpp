#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "sim/families/requests/actors/request_run.hpp"
#include "sim/protocol/chunk_monitor.hpp"
#include "sim/protocol/deadlines.hpp"

namespace loadstone {

/// The client's actor. It makes the requests, has its strategy find servers, and tries those in turn.
class RequestClient final : public NodeOf<LocalClient> {
public:
    /// `transfer_times` has for each server what a request's data would take on an idle network.
    RequestClient(RequestRun& context, ChunkMonitor& monitor, Actor& self, std::unique_ptr<Finder> finder,
                  const std::vector<Seconds>& transfer_times);

    /// Returns when each request is answered or given up.
    void make_requests();

    bool assign(TaskId request, const Offers& offers) override;
    void give_up(TaskId request) override;

private:
    /// A request that has not ended.
    struct Open {
        Offers offers{};                       ///< The latest list that it got
        std::map<WorkerId, ChunkId> failed{};  ///< Its latest try on each server that let it time out
        std::size_t searches = 0;
        Seconds search_began = never;
        ChunkId awaited = no_chunk;  ///< Its latest try, until that times out
        Seconds expected = 0;        ///< By that server's scheduling number
    };
    /// A request as it was sent to one server.
    struct Try {
        TaskId request;
        WorkerId server;
        Seconds sent;
    };
    struct Server {
        std::size_t awaited = 0;
        Seconds last_answer = -never;
        Seconds last_timeout = -never;
    };

    void search(TaskId request, bool afresh);
    /// The time that the server is expected to need, with the requests that it is known to have.
    [[nodiscard]] Seconds scheduling_number(const Offer& offer) const;
    /// Its host has let a request time out, and has not been heard from since.
    [[nodiscard]] bool is_suspect(const Offer& offer) const;
    /// Null if none is worth trying.
    [[nodiscard]] const Offer* best_offer(const Open& request) const;
    void call(TaskId request, const Offer& offer);
    [[nodiscard]] Seconds deadline_of(const Open& request) const;
    void stop_awaiting(TaskId request);
    void check_deadline(TaskId request);
    void take_result(const RequestMessage& result);
    void end(TaskId request, std::optional<WorkerId> server);

    ChunkMonitor& monitor_;
    std::unique_ptr<Finder> finder_;
    const std::vector<Seconds>& transfer_times_;
    std::size_t made_ = 0;
    std::vector<Try> tries_;  ///< By ChunkId
    std::map<TaskId, Open> open_;
    Deadlines deadlines_;
    std::vector<Server> servers_;
    std::size_t most_open_ = 0;
};

}  // namespace loadstone
