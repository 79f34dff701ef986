#include "sim/families/tasks/actors/worker_table.hpp"

#include <algorithm>

namespace loadstone {

WorkerTable::WorkerTable(WorkerId workers, Seconds patience) : patience_(patience), notes_(workers) {
    for (WorkerId worker = 0; worker < workers; ++worker) polls_.set(worker, patience);
}

void WorkerTable::sent(WorkerId worker, GroupId group, MessageId message, Seconds now) {
    Notes& notes = notes_[worker];
    if (notes.wanted > 0) --notes.wanted;
    notes.held.push_back(group);
    notes.latest_chunk_message = message;
    note_contact(worker, now);
}

bool WorkerTable::heard(const TaskMessage& message, std::optional<GroupId> finished, Seconds now) {
    Notes& notes = notes_[message.worker];
    if (message.answers_poll && notes.polls == 0) return false;
    if (message.has_no_work) {
        notes.held.clear();
        notes.wanted = 0;
    }
    if (finished) std::erase(notes.held, *finished);
    // A result asks for one chunk in its place, which a worker that was sent two across a failure already has.
    const bool is_spare = message.kind == TaskMessage::Kind::result && (!notes.held.empty() || notes.wanted > 0);
    if (!is_spare) notes.wanted += message.chunks_wanted;
    note_contact(message.worker, now);
    return true;
}

void WorkerTable::add_unasked(WorkerId worker, Seconds now) {
    notes_[worker].wanted = 1;
    note_contact(worker, now);
}

bool WorkerTable::holds(WorkerId worker, GroupId group) const {
    return std::ranges::count(notes_[worker].held, group) > 0;
}

void WorkerTable::note_contact(WorkerId worker, Seconds now) {
    Notes& notes = notes_[worker];
    idle_.erase({notes.turn, worker});
    asking_ahead_.erase({notes.turn, worker});
    notes.turn = ++turns_;
    if (notes.wanted > 0) (notes.held.empty() ? idle_ : asking_ahead_).emplace(notes.turn, worker);
    notes.polls = 0;
    const bool is_idle = notes.wanted > 0 && notes.held.empty();
    polls_.set(worker, is_idle ? never : now + patience_);
}

std::optional<WorkerId> WorkerTable::take_poll(Seconds now) {
    if (next_poll() > now) return std::nullopt;
    const WorkerId worker = polls_.first();
    const Seconds wait = patience_ * static_cast<double>(++notes_[worker].polls + 1);
    // However short the patience, polls thin out as the run goes on.
    constexpr double least_share_of_run = 1e-6;
    polls_.set(worker, now + std::max(wait, now * least_share_of_run));
    return worker;
}

}  // namespace loadstone
