#include "sim/cli/output.hpp"

#include <unistd.h>

#include <cstdio>
#include <string>

#include "sim/cli/progress.hpp"
#include "sim/os/descriptor.hpp"

namespace loadstone {

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
        throw_system_error("cannot write to standard output");
}

void flush_output() {
    if (std::fflush(stdout) != 0) throw_system_error("cannot write to standard output");
}

void print_now(std::string_view text) {
    if (text.empty()) return;
    if (static const bool on_terminal = ::isatty(STDOUT_FILENO) == 1; on_terminal) ProgressLine::clear();
    print(text);
    flush_output();
}

void tell(std::string_view line) {
    ProgressLine::clear();
    (void)write_all(fileno(stderr), std::string(line) + '\n');
}

void warn(std::string_view text) { tell("warning: " + std::string(text)); }

void tell_warnings(const Inputs& inputs) {
    for (const Problem& warning : inputs.warnings().all()) warn(warning.message());
}

}  // namespace loadstone
