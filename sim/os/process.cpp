#include "sim/os/process.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "sim/base/text.hpp"

namespace loadstone {
namespace {

/// The start of what a child printed, without SimGrid's backtrace.
std::string last_words(const std::string& log) {
    constexpr std::size_t longest = 400;
    std::vector<std::string> lines;
    for (const std::string_view line : split(trim(log), '\n')) {
        if (line.starts_with("Backtrace") || lines.size() == 3) break;
        if (!trim(line).empty()) lines.emplace_back(trim(line));
    }
    return join(lines, " ").substr(0, longest);
}

}  // namespace

pid_t fork_child(const MemoryFile& log, const std::function<void()>& work) {
    // Or the child would write what is buffered a second time.
    (void)std::fflush(stdout);
    const pid_t parent = ::getpid();
    const pid_t child = ::fork();
    if (child < 0) throw_system_error("cannot start a process");
    if (child > 0) return child;

    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (::getppid() != parent) ::_exit(1);
    // These reach the whole process group. A child that died of one first would be recorded as a failed run.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
    ::dup2(log.descriptor(), STDOUT_FILENO);
    ::dup2(log.descriptor(), STDERR_FILENO);
    // A crash is reported; a core file for each would fill the disk.
    const rlimit no_core{0, 0};
    ::setrlimit(RLIMIT_CORE, &no_core);
    try {
        work();
        ::_exit(0);
    } catch (const std::bad_alloc&) {
        (void)write_all(STDERR_FILENO, "out of memory");
    } catch (const std::exception& error) {
        (void)write_all(STDERR_FILENO, error.what());
    } catch (...) {
        (void)write_all(STDERR_FILENO, "an unknown exception");
    }
    ::_exit(1);
}

void limit_wall_time(Seconds limit) {
    if (limit == never) return;
    std::signal(SIGALRM, SIG_DFL);
    // A timer of zero would never go off.
    const auto microseconds = static_cast<std::int64_t>(std::clamp(limit * 1e6, 1.0, 1e15));
    const itimerval timer{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
    if (::setitimer(ITIMER_REAL, &timer, nullptr) != 0) throw_system_error("cannot set the wall limit");
}

std::optional<std::string> wait_for_child(pid_t child, const MemoryFile& log) {
    int status = 0;
    while (::waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) throw_system_error("cannot wait for a process");
    }
    const std::string words = last_words(log.take());
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0) return std::nullopt;
    if (WIFEXITED(status))
        return words.empty() ? fmt::format("its process exited with status {}", WEXITSTATUS(status)) : words;
    if (WTERMSIG(status) == SIGALRM) return "it took longer in real time than --wall-limit allows";
    const std::string ending =
        fmt::format("its process ended with signal {} ({}){}", WTERMSIG(status), ::strsignal(WTERMSIG(status)),
                    WTERMSIG(status) == SIGKILL ? ", perhaps for lack of memory" : "");
    return words.empty() ? ending : words + "; " + ending;
}

unsigned allowed_cores() {
    cpu_set_t cores;
    return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores)) : 1;
}

}  // namespace loadstone
