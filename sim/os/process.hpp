#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>

#include "sim/base/units.hpp"
#include "sim/os/descriptor.hpp"
#include "sim/os/memory_file.hpp"

namespace loadstone {

/// Forks, runs `work` in the child and ends it. The child dies with its parent, and what it prints goes to `log`.
pid_t fork_child(const MemoryFile& log, const std::function<void()>& work);

/// Ends this child when so much real time has passed.
void limit_wall_time(Seconds limit);

/// Waits for a child. Nothing if it did its work; else how it ended, with what it printed last.
std::optional<std::string> wait_for_child(pid_t child, const MemoryFile& log);

/// The cores that this process may run on.
unsigned allowed_cores();

}  // namespace loadstone
