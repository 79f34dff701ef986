#pragma once

#include <optional>
#include <string_view>

#include "sim/base/units.hpp"

// What the headings of a trace say. Letter case and the marks between words never matter.

namespace loadstone {

enum class Meaning { utilization, availability, load_average };

std::string_view name_of(Meaning meaning);

/// Whether the text has one of these words, which are in lower case with spaces between.
bool has_word(std::string_view text, std::string_view words);
/// Likewise, as any part of its letters and digits.
bool has_part(std::string_view text, std::string_view parts);

/// Nothing for a heading that is not about the CPU's load, or does not say.
std::optional<Meaning> meaning_of(std::string_view heading);
bool speaks_of_free(std::string_view text);
/// `speed`, or `100 - idle`.
bool may_be_either(std::string_view heading);
/// Words beside `cpu` that could turn its meaning round, unless another says that it is in use.
bool has_unknown_words(std::string_view heading);
/// The amount that stands for a whole CPU: 100 for `usage [%]`, 1 for `fraction`.
std::optional<double> full_scale_of(std::string_view heading);
/// Memory, disks, megahertz and the like.
bool is_of_other_things(std::string_view heading);
bool heads_times(std::string_view heading);
bool heads_machines(std::string_view heading);
/// In the column `CPU` of a report: `all` in sar, and `-1` in sadf.
bool names_all_cpus(std::string_view cell);
/// The seconds in one of its unit: 0.001 for `time [ms]`.
std::optional<Seconds> time_unit_of(std::string_view heading);

}  // namespace loadstone
