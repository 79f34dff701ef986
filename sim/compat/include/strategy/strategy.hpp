#pragma once

#include "base/parameter.hpp"
#include "sim/strategy/strategy.hpp"
#include "strategy/balancer.hpp"
#include "strategy/discovery.hpp"
#include "strategy/scheduler.hpp"
#include "strategy/splitter.hpp"
#include "workload/protocol.hpp"
