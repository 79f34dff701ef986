#include "protocol/master_worker/prospects.hpp"

namespace loadstone {

bool Prospects::note_setback(WorkerId worker) {
    if (!setbacks_[worker].note(master_.tasks_due(), Setbacks::many, stage_.simulation)) return false;
    // The others get their tries too, unless that would take out of all proportion longer.
    constexpr std::size_t most_rounds = 100;
    for (WorkerId other = 0; other < stage_.workers() && setbacks(worker) < most_rounds * Setbacks::many; ++other) {
        if (setbacks(other) < Setbacks::many && may_work_again(other)) return false;
    }
    return true;
}

bool Prospects::has_reachable_worker() const {
    for (WorkerId worker = 0; worker < stage_.workers(); ++worker) {
        if (!scorer_.is_down(worker) && !scorer_.is_cut_off_for_good(worker)) return true;
    }
    return false;
}

bool Prospects::will_come_back(WorkerId worker) const {
    constexpr int most_steps_up = 100'000;
    Walk state(stage_.setup.setting.conditions_of(worker).up, stage_.simulation.now());
    // The clock and the history round differently, so the history may be one step ahead of what has happened.
    if (scorer_.is_down(worker)) return !state.stays_zero();
    for (int steps = 0; steps < most_steps_up && state.value() > 0 && !state.is_last(); ++steps) state.next();
    return state.value() == 0 && !state.is_last();
}

bool Prospects::may_work_again(WorkerId worker) const {
    if (!master_.has_work_for(worker) || scorer_.is_cut_off_for_good(worker)) return false;
    const bool will_be_polled = stage_.setup.strategy.reassign_after != never;
    return (will_be_polled && !scorer_.is_down(worker) && !stage_.simulation.is_stuck(worker)) ||
           will_come_back(worker);
}

bool Prospects::may_go_on() {
    // With nothing under way, a master that is not waiting for a message is stuck.
    if (!stage_.simulation.is_receiving(stage_.master())) return false;
    for (WorkerId tried = 0; tried < stage_.workers(); ++tried) {
        if (may_work_again(likeliest_)) return true;
        likeliest_ = (likeliest_ + 1) % stage_.workers();
    }
    return false;
}

}  // namespace loadstone
