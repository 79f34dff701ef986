#pragma once

#include <string>
#include <vector>

#include "sim/families/iterative/figures.hpp"
#include "sim/family/work_family.hpp"

// Each iteration of a run, for a record, an export or a study.

namespace loadstone {

std::string pack_iterations(const Timeline& timeline, const RunEnvironment& environment);
/// Empty for a run of other work, and unless the family's details were asked for.
std::vector<IterationResult> iterations_of(const Result& result);

std::string iterations_json(const Record& record);
std::string iterations_csv(const Record& record);

std::vector<StudyField> iteration_fields();
/// Narrows those fields.
Parameter iterations_study_key();

}  // namespace loadstone
