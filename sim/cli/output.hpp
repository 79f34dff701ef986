#pragma once

#include <string_view>

#include "sim/settings/inputs.hpp"

namespace loadstone {

/// To standard output. Throws if it cannot be written.
void print(std::string_view text);
void flush_output();
/// Prints and flushes, in place of any progress line.
void print_now(std::string_view text);
/// A line on standard error, in place of any progress line.
void tell(std::string_view line);

void warn(std::string_view text);
void tell_warnings(const Inputs& inputs);

}  // namespace loadstone
