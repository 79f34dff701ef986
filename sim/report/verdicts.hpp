#pragma once

#include <string>
#include <vector>

#include "sim/study/study.hpp"

namespace loadstone {

/// The claims, and then each of the paper's tables.
std::string verdicts_markdown(const std::vector<Verdict>& verdicts);
/// The same, with the claims' notes, and how many of the required claims hold.
std::string verdicts_text(const Study& study, const std::vector<Verdict>& verdicts);
/// One line of `reproduce --json`, with its newline.
std::string verdict_json(const Study& study, const Verdict& verdict);

}  // namespace loadstone
