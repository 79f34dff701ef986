#include "sim/families/tasks/strategies/queue/task_times.hpp"

namespace loadstone {
namespace {

Seconds given_or_derived(const Value& setting, Flops flops, const SchedulerContext& context) {
    if (setting.present()) return setting.number();
    double speeds = 0;
    for (const WorkerFacts& worker : context.workers) speeds += worker.benchmark;
    return flops * static_cast<double>(context.workers.size()) / speeds;
}

}  // namespace

std::vector<Parameter> TaskTimes::parameters(std::vector<Parameter> own) {
    own.insert(own.begin(),
               {{"mean", shape::positive(Unit::seconds), no_default,
                 "μ, a task's mean time. By default the mean cost ÷ the mean benchmark."},
                {"deviation", shape::amount(Unit::seconds), no_default,
                 "σ, the deviation of a task's time. By default that of the costs ÷ the mean benchmark."}});
    return own;
}

TaskTimes::TaskTimes(const Value& settings, const SchedulerContext& context)
    : mean(given_or_derived(settings["mean"], context.cost_mean, context)),
      deviation(given_or_derived(settings["deviation"], context.cost_deviation, context)) {}

Parameter overhead_parameter() {
    return {"overhead", shape::amount(Unit::seconds), no_default,
            "h, the cost of a request. By default the workers' mean of a round trip's latency and the "
            "CPU time for two empty messages at both ends."};
}

Seconds request_overhead(const Value& settings, const SchedulerContext& context) {
    return settings["overhead"].present() ? settings["overhead"].number() : context.request_cost();
}

}  // namespace loadstone
