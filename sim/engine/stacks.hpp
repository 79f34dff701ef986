#pragma once

#include <cstddef>

namespace loadstone {

/// Chooses how SimGrid switches between actors. Before its engine is made.
void choose_contexts();

/// Before any actor starts.
void prepare_stacks(std::size_t actors);

}  // namespace loadstone
