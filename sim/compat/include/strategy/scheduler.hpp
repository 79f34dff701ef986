#pragma once

#include "base/choice.hpp"
#include "base/random.hpp"
#include "platform/roles.hpp"
#include "platform/sensors.hpp"
#include "sim/families/tasks/strategies/scheduler.hpp"
#include "strategy/communication.hpp"
#include "workload/workload.hpp"

namespace loadstone {

using Situation = SchedulerContext;

}  // namespace loadstone
