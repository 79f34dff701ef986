#include "sim/cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string>

#include "sim/os/descriptor.hpp"

namespace loadstone {
namespace {

// Global, because a signal handler reads them.
std::atomic<bool> line_is_shown{false};
std::atomic<const char*> interrupt_advice{""};

std::string rough_duration(double seconds) {
    if (seconds < 100) return fmt::format("{:.0f} s", seconds);
    if (seconds < 100 * 60) return fmt::format("{:.0f} min", seconds / 60);
    return seconds < 48 * 3600 ? fmt::format("{:.1f} h", seconds / 3600) : fmt::format("{:.1f} days", seconds / 86400);
}

void on_interrupt(int signal) {
    ProgressLine::clear();
    (void)write_all(STDERR_FILENO, interrupt_advice.load());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

ProgressLine::ProgressLine(std::size_t runs, std::size_t reused)
    : runs_(runs), reused_(reused), on_terminal_(::isatty(STDERR_FILENO) == 1) {}

void ProgressLine::update() {
    const Clock::time_point now = Clock::now();
    if (!on_terminal_ || now - drawn_ < std::chrono::milliseconds(200)) return;
    drawn_ = now;
    const std::size_t done = reused_ + simulated_;
    const double rate = static_cast<double>(simulated_) / std::chrono::duration<double>(now - began_).count();
    std::string line = fmt::format("\r{} of {} runs ({}%)", done, runs_, 100 * done / runs_);
    if (simulated_ > 0) {
        line += fmt::format(", {:.{}f} runs/s, {} left", rate, rate < 10 ? 2 : 0,
                            rough_duration(static_cast<double>(runs_ - done) / rate));
    }
    line_is_shown = true;
    (void)write_all(STDERR_FILENO, line + "\x1b[K");
}

void ProgressLine::clear() {
    if (line_is_shown.exchange(false)) (void)write_all(STDERR_FILENO, "\r\x1b[K");
}

void advise_on_interrupt(const char* advice) {
    interrupt_advice = advice;
    for (const int signal : {SIGINT, SIGTERM}) {
        // A signal that the caller has chosen to ignore, as a shell does for a background job, stays ignored.
        if (std::signal(signal, on_interrupt) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

}  // namespace loadstone
