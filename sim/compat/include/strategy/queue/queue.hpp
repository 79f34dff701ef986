#pragma once

#include "base/division.hpp"
#include "sim/families/tasks/strategies/queue/chunk_rule.hpp"
#include "strategy/strategy.hpp"

namespace loadstone {

using v0_1::fixed_size_strategy;
using v0_1::queue_strategy;
using v0_1::Refine;

inline StrategyKinds::Entry self_scheduling_strategy() { return v0_1::built_in_strategy("self-scheduling"); }
inline StrategyKinds::Entry work_queue_strategy() { return v0_1::built_in_strategy("work-queue"); }
inline StrategyKinds::Entry guided_strategy() { return v0_1::built_in_strategy("guided"); }
inline StrategyKinds::Entry trapezoid_strategy() { return v0_1::built_in_strategy("trapezoid"); }
inline StrategyKinds::Entry factoring_strategy() { return v0_1::built_in_strategy("factoring"); }
inline StrategyKinds::Entry weighted_factoring_strategy() { return v0_1::built_in_strategy("weighted-factoring"); }
inline StrategyKinds::Entry fac_strategy() { return v0_1::built_in_strategy("fac"); }
inline StrategyKinds::Entry fsc_strategy() { return v0_1::built_in_strategy("fsc"); }
inline StrategyKinds::Entry mfsc_strategy() { return v0_1::built_in_strategy("mfsc"); }
inline StrategyKinds::Entry tap_strategy() { return v0_1::built_in_strategy("tap"); }
inline StrategyKinds::Entry tfss_strategy() { return v0_1::built_in_strategy("tfss"); }
inline StrategyKinds::Entry fiss_strategy() { return v0_1::built_in_strategy("fiss"); }
inline StrategyKinds::Entry viss_strategy() { return v0_1::built_in_strategy("viss"); }
inline StrategyKinds::Entry pls_strategy() { return v0_1::built_in_strategy("pls"); }
inline StrategyKinds::Entry random_chunk_strategy() { return v0_1::built_in_strategy("random-chunk"); }
inline StrategyKinds::Entry awf_b_strategy() { return v0_1::built_in_strategy("awf-b"); }
inline StrategyKinds::Entry awf_c_strategy() { return v0_1::built_in_strategy("awf-c"); }
inline StrategyKinds::Entry awf_d_strategy() { return v0_1::built_in_strategy("awf-d"); }
inline StrategyKinds::Entry awf_e_strategy() { return v0_1::built_in_strategy("awf-e"); }
inline StrategyKinds::Entry af_strategy() { return v0_1::built_in_strategy("af"); }
inline StrategyKinds::Entry maf_strategy() { return v0_1::built_in_strategy("maf"); }

}  // namespace loadstone
