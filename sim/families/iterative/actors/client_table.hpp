#pragma once

#include <optional>
#include <vector>

#include "sim/families/iterative/actors/share_run.hpp"
#include "sim/families/iterative/strategies/time_model.hpp"
#include "sim/protocol/deadlines.hpp"

namespace loadstone {

/// What the server knows of its clients. It benchmarks those that join, and polls those that are silent.
class ClientTable {
public:
    /// Those that are up at the start have been benchmarked before it.
    ClientTable(ShareRun& context, Actor& self, Splitter& splitter);

    /// Those that can take a share now.
    [[nodiscard]] std::vector<WorkerId> ready() const;
    [[nodiscard]] bool has_ready() const { return ready_count_ > 0; }
    /// The clients whose shares it still waits for.
    [[nodiscard]] std::size_t working() const { return working_count_; }
    /// What a share should take, whatever the strategy thinks.
    [[nodiscard]] Seconds expected_time(WorkerId client, std::size_t items) const {
        return clients_[client].model.time_for(items);
    }

    void send_share(WorkerId client, ChunkId chunk, std::size_t items);
    /// It was ready, and got no share of a round.
    void pass_over(WorkerId client);
    void learn(WorkerId client, Timing share);
    /// Their shares are overdue, but with nobody to take over it goes on waiting for them.
    void poll_workers();
    /// Stops waiting for the shares that are out.
    void give_up_shares();

    /// Handles a message, or the polls that fall due before the deadline. Returns the result, if it was a share's.
    std::optional<ShareMessage> wait(Seconds deadline);
    /// How long a silent client is left alone at first.
    void set_patience(Seconds patience) { patience_ = patience; }

private:
    enum class State : std::uint8_t { silent, benchmarking, ready, working };
    struct Client {
        State state = State::silent;
        TimeModel model{};
        std::vector<Timing> benchmark{};
        std::size_t serial = 0;
        std::optional<MessageId> latest{};  ///< The latest share or probe, sent at `sent`
        Seconds sent = 0;
        std::size_t polls = 0;  ///< Since it was last ready
        std::size_t rounds_passed_over = 0;
    };

    void set_state(WorkerId client, State state);
    void plan_next_poll(WorkerId client);
    void poll(WorkerId client);
    void send(WorkerId client, ShareMessage message);
    void begin_benchmark(WorkerId client);
    void continue_benchmark(WorkerId client);
    void handle(const ShareMessage& message);

    ShareRun& context_;
    Actor& self_;
    Splitter& splitter_;
    std::size_t degree_;
    std::vector<std::size_t> probe_sizes_;
    std::vector<Client> clients_;
    Deadlines polls_;
    std::size_t ready_count_ = 0;
    std::size_t working_count_ = 0;
    Seconds patience_ = 1;
};

/// Of each client's polynomial.
std::size_t model_degree(const ShareRun& context);

}  // namespace loadstone
