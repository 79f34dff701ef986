#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/choice.hpp"
#include "sim/base/units.hpp"
#include "sim/platform/roles.hpp"
#include "sim/workload/protocol.hpp"
#include "sim/workload/workload.hpp"

namespace loadstone {

enum class Status : std::uint8_t { ok, stalled, time_limit, error };
enum class Outcome : std::uint8_t { used, discarded, lost };

std::string_view name_of(Status status);
std::string_view name_of(Outcome outcome);

/// A row of the timeline: a worker's number, or for the master the number of workers.
using Lane = std::uint32_t;
using ChunkId = std::size_t;
inline constexpr ChunkId no_chunk = std::numeric_limits<ChunkId>::max();

/// Consecutive tasks.
struct TaskRange {
    TaskId first;
    TaskId count;
};

/// Tasks that were sent to a worker in one message.
struct Chunk {
    WorkerId worker;
    std::vector<TaskId> tasks;
    Seconds assigned;
    Seconds start = never;  ///< Of its computation; `never` if it did not begin
    Seconds end = never;    ///< Likewise; if it was cut short, when
    Outcome outcome = Outcome::discarded;
    bool is_copy = false;             ///< Its tasks had been handed out before
    std::vector<TaskRange> ranges{};  ///< In place of `tasks`, for the many items of a divisible load
    Seconds answered = never;         ///< When its result was used; only for a divisible load, and requests

    [[nodiscard]] std::size_t size() const;
    /// Whichever way they are kept.
    [[nodiscard]] std::vector<TaskId> listed_tasks() const;
};

/// The part of a chunk that gives one result: all of it, or one task.
struct Computation {
    ChunkId chunk;
    std::size_t first;  ///< Its first task's place in the chunk
    std::size_t tasks;
    Flops flops;
    Seconds start;
    Seconds end = never;
    bool finished = false;
    bool used = false;  ///< The master handled its result, and needed it
};

struct Span {
    /// `overhead` is handling a message: its CPU cost, a send that blocks, and merging a result.
    enum class Kind : std::uint8_t { overhead, down };

    Lane lane;
    Kind kind;
    Seconds start;
    Seconds end = never;
};

/// What a message is for. All but `work` are discovery.
enum class Purpose : std::uint8_t { work, question, answer, report, election };
inline constexpr std::size_t purpose_count = 5;

struct Transfer {
    Lane from;
    Lane to;
    Bytes payload;
    Seconds sent;
    Seconds end = never;  ///< When it arrived, or was lost
    bool lost = false;
    Purpose purpose = Purpose::work;
};

struct Iteration {
    Seconds start;
    Seconds end = never;
    std::optional<Seconds> predicted{};  ///< Its length, by the strategy
};

struct Request {
    Seconds made;
    Seconds searching = 0;  ///< In all, waiting for servers' names
    std::size_t timeouts = 0;
    Seconds end = never;               ///< When it was answered, or given up
    std::optional<WorkerId> server{};  ///< Whose answer was used
};

/// What happened in one run. Every figure in its record is derived from this. Times count from the run's start.
struct Timeline {
    Protocol protocol = Protocol::master_worker;
    Status status = Status::ok;
    std::string reason;
    Seconds length = 0;

    std::vector<Chunk> chunks;  ///< In the order assigned
    std::vector<Computation> computations;
    std::vector<Span> spans;
    std::vector<Transfer> transfers;
    std::vector<Iteration> iterations;  ///< Those that began
    std::vector<Request> requests;      ///< Those that were made

    Bytes multicast_copies = 0;  ///< Of the transfers' payload, what a multicast spared the sender
    std::optional<double> answer;
    std::vector<Choice> choices;  ///< Of a strategy that picks among others
    bool planned_ahead = false;
    std::vector<double> forecasts;  ///< The availability expected of each worker, if there was a forecast

    /// Ends whatever is still going on.
    void close(Seconds time);
    /// Not for a chunk of ranges.
    [[nodiscard]] std::span<const TaskId> tasks_of(const Computation& computation) const;
    [[nodiscard]] TaskId first_task_of(const Computation& computation) const;
    /// The chunks, each with one outcome: one whose results came singly, and were only partly used, is cut up.
    [[nodiscard]] std::vector<Chunk> chunks_by_outcome() const;
};

}  // namespace loadstone
