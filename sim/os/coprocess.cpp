#include "sim/os/coprocess.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "sim/base/problem.hpp"
#include "sim/base/text.hpp"

namespace loadstone {
namespace {

using RealClock = std::chrono::steady_clock;

struct Pipe {
    Pipe() {
        std::array<int, 2> ends{};
        if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("cannot make a pipe");
        read = Descriptor(ends[0]);
        write = Descriptor(ends[1]);
    }

    Descriptor read;
    Descriptor write;
};

/// In the child, whose standard files are in place. If it fails, it writes `errno` to `failure`.
[[noreturn]] void become(std::vector<std::string> command, const std::filesystem::path& folder, pid_t parent,
                         int failure) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (::getppid() != parent) ::_exit(1);
    // So that what it starts can be ended with it.
    ::setpgid(0, 0);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_DFL);
    ::close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);
    if (folder.empty() || ::chdir(folder.c_str()) == 0) ::execvp(words.front(), words.data());
    (void)write_all(failure, std::strerror(errno));
    ::_exit(1);
}

/// Appends what is there, and closes the descriptor at its end.
void read_ready(Descriptor& from, std::string& text) {
    std::array<char, 4096> buffer{};
    const ssize_t count = ::read(from.number(), buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
    if (count == 0 || (count < 0 && errno != EINTR)) from = Descriptor();
}

}  // namespace

Coprocess::Coprocess(const std::vector<std::string>& command, const std::filesystem::path& folder) {
    // A program that has ended then shows as a failed write.
    std::signal(SIGPIPE, SIG_IGN);
    Pipe input;
    Pipe output;
    Pipe errors;
    Pipe failure;
    const pid_t parent = ::getpid();
    child_ = ::fork();
    if (child_ < 0) throw_system_error("cannot start a process");
    if (child_ == 0) {
        ::dup2(input.read.number(), STDIN_FILENO);
        ::dup2(output.write.number(), STDOUT_FILENO);
        ::dup2(errors.write.number(), STDERR_FILENO);
        become(command, folder, parent, failure.write.number());
    }
    failure.write = Descriptor();
    if (std::string cause; read_up_to(failure.read.number(), 200, cause) && !cause.empty()) {
        ::waitpid(child_, nullptr, 0);
        throw CoprocessError("cannot be started: " + cause);
    }
    input_ = std::move(input.write);
    output_ = std::move(output.read);
    errors_ = std::move(errors.read);
    ::fcntl(input_.number(), F_SETFL, O_NONBLOCK);
}

Coprocess::~Coprocess() {
    ::kill(-child_, SIGKILL);
    ::waitpid(child_, nullptr, 0);
}

void Coprocess::finish() {
    while (!unsent_.empty() && input_.is_open() && RealClock::now() < deadline_) exchange(10);
    input_ = Descriptor();
    allow(1);
    while (output_.is_open() && trim(unread_).empty() && RealClock::now() < deadline_) exchange(10);
    if (!trim(unread_).empty())
        throw CoprocessError(fmt::format("printed more than was asked for: {}", in_quotes(trim(unread_))));
    if (output_.is_open()) return;
    if (const std::string ending = how_it_ended(); !ending.empty() && ending != "exited with status 0")
        throw CoprocessError(ending);
}

void Coprocess::allow(Seconds patience) {
    patience_ = patience;
    deadline_ =
        RealClock::now() + std::chrono::duration_cast<RealClock::duration>(std::chrono::duration<double>(patience));
}

bool Coprocess::exchange(int milliseconds) {
    std::array<pollfd, 3> watched{{{unsent_.empty() ? -1 : input_.number(), POLLOUT, 0},
                                   {output_.number(), POLLIN, 0},
                                   {errors_.number(), POLLIN, 0}}};
    if (::poll(watched.data(), watched.size(), milliseconds) <= 0) return false;
    if (watched[0].revents != 0) {
        const ssize_t count = ::write(input_.number(), unsent_.data(), unsent_.size());
        if (count > 0) unsent_.erase(0, static_cast<std::size_t>(count));
        if (count < 0 && errno != EINTR && errno != EAGAIN) input_ = Descriptor();
    }
    if (watched[1].revents != 0) read_ready(output_, unread_);
    if (watched[2].revents != 0) read_ready(errors_, error_text_);
    if (error_text_.size() > 2 * errors_kept) error_text_.erase(0, error_text_.size() - errors_kept - 1);
    return true;
}

std::string Coprocess::read_line() {
    constexpr std::size_t longest_line = 500'000'000;
    for (std::size_t searched = 0;; exchange(50)) {
        const std::size_t end = unread_.find('\n', searched);
        searched = unread_.size();
        if (RealClock::now() > deadline_)
            throw CoprocessError(
                fmt::format("gave no answer within {} s{}", patience_, unread_.empty() ? "" : ", or no end of line"));
        if (end != std::string::npos && (unsent_.empty() || !input_.is_open())) {
            std::string line = unread_.substr(0, end);
            unread_.erase(0, end + 1);
            return line;
        }
        if (end != std::string::npos) searched = 0;
        if (!output_.is_open() && end == std::string::npos) {
            const std::string ending = how_it_ended();
            throw CoprocessError(ending.empty() ? "closed its standard output" : ending);
        }
        if (unread_.size() > longest_line) throw CoprocessError("printed more than 500 MB in one answer");
    }
}

/// It is not reaped here, so that its number stays its group's.
std::string Coprocess::how_it_ended() {
    siginfo_t ending{};
    for (int tries = 0; tries < 1000 && ending.si_pid == 0; ++tries) {
        ::waitid(P_PID, static_cast<id_t>(child_), &ending, WEXITED | WNOHANG | WNOWAIT);
        if (ending.si_pid == 0) exchange(1);
    }
    if (ending.si_pid == 0) return "";
    if (ending.si_code == CLD_EXITED) return fmt::format("exited with status {}", ending.si_status);
    return fmt::format("was ended by signal {} ({})", ending.si_status, ::strsignal(ending.si_status));
}

std::string Coprocess::last_errors(std::size_t most) {
    for (int reads = 0; reads < 100 && errors_.is_open() && exchange(0);) ++reads;
    if (error_text_.size() <= most) return std::string(trim(error_text_));
    return "..." + std::string(trim(std::string_view(error_text_).substr(error_text_.size() - most)));
}

}  // namespace loadstone
