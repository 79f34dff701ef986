#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/units.hpp"
#include "sim/os/descriptor.hpp"

namespace loadstone {

/// What the program did wrong, to follow its name: "exited with status 1".
class CoprocessError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A program that is spoken to in lines. It is started without a shell, and ends with this object or this process.
class Coprocess {
public:
    static constexpr std::size_t errors_kept = 100'000;

    Coprocess(const std::vector<std::string>& command, const std::filesystem::path& folder);
    Coprocess(const Coprocess&) = delete;
    Coprocess& operator=(const Coprocess&) = delete;
    ~Coprocess();

    /// It goes out with the next `read_line`.
    void write_line(std::string_view line) { unsent_.append(line).push_back('\n'); }
    /// For the `read_line` calls that follow, together, in real time.
    void allow(Seconds patience);
    std::string read_line();
    /// Ends its input, and gives it a second to exit. Throws if it then fails, or has printed what was not read.
    void finish();
    /// The end of what it has written to its standard error: so many bytes, of `errors_kept` at most.
    std::string last_errors(std::size_t most = 1500);

private:
    /// False if nothing happened in that time.
    bool exchange(int milliseconds);
    /// Empty if it has not within a second.
    std::string how_it_ended();

    pid_t child_ = 0;
    Descriptor input_;
    Descriptor output_;
    Descriptor errors_;
    std::string unsent_;
    std::string unread_;
    std::string error_text_;
    Seconds patience_ = 0;
    std::chrono::steady_clock::time_point deadline_;
};

}  // namespace loadstone
