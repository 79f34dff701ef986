#pragma once

#include "base/parameter.hpp"
#include "sim/compat/strategy.hpp"
#include "strategy/balancer.hpp"
#include "strategy/discovery.hpp"
#include "strategy/scheduler.hpp"
#include "strategy/splitter.hpp"
#include "workload/protocol.hpp"

namespace loadstone {

using v0_1::kind_without_chunks;
using v0_1::make_strategy;
using v0_1::Strategy;
using v0_1::strategy_kinds;
using v0_1::StrategyKinds;

}  // namespace loadstone
