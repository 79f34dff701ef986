#include "sim/engine/stacks.hpp"

#include <malloc.h>
#include <sched.h>
#include <sys/prctl.h>

#include <limits>
#include <xbt/config.hpp>

#include "sim/engine/simgrid_versions.hpp"

namespace loadstone {

void choose_contexts() {
#ifdef __SANITIZE_ADDRESS__
    // AddressSanitizer cannot follow SimGrid's own switching of stacks.
    s4u::Engine::set_config("contexts/factory:thread");
#endif
}

void prepare_stacks(std::size_t actors) {
#ifdef __SANITIZE_ADDRESS__
    // Only one of the actors' threads runs at a time, and they take turns three times as fast on one core.
    cpu_set_t this_core{};
    CPU_SET(static_cast<std::size_t>(::sched_getcpu()), &this_core);
    ::sched_setaffinity(0, sizeof this_core, &this_core);
#endif
    // A guard page makes each stack two memory maps, and Linux gives a process 65,530 by default.
    constexpr std::size_t most_guarded_stacks = 25'000;
    // With the allocator's header, it ends three quarters into a page, and most workers use no other.
    constexpr int small_stack_kib = 63;
    const bool guarded = actors <= most_guarded_stacks;
    simgrid::config::set_value<int>("contexts/stack-size", guarded ? 256 : small_stack_kib);
    if (guarded) return;
    simgrid::config::set_value<int>("contexts/guard-size", 0);
    // These stacks come from calloc, which does not touch memory that is fresh from the kernel. If each is mapped on
    // its own, and in small pages, it takes only the pages that its actor uses. Neighbouring maps count as one.
#ifdef M_MMAP_THRESHOLD
    ::mallopt(M_MMAP_THRESHOLD, small_stack_kib * 1024);
    ::mallopt(M_MMAP_MAX, std::numeric_limits<int>::max());
    // Or the heap would keep room for one.
    ::mallopt(M_TOP_PAD, small_stack_kib * 1024 / 2);
#endif
    ::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

}  // namespace loadstone
