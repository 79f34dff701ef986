// Written against the 30 headers of release 0.1.0. Each kind `own-X` does as the built-in X does.

#include <cstdio>

#include "base/choice.hpp"
#include "base/division.hpp"
#include "base/files.hpp"
#include "base/inputs.hpp"
#include "base/parameter.hpp"
#include "base/problem.hpp"
#include "base/random.hpp"
#include "base/units.hpp"
#include "base/value.hpp"
#include "cli/cli.hpp"
#include "platform/availability.hpp"
#include "platform/platform.hpp"
#include "platform/roles.hpp"
#include "platform/sensors.hpp"
#include "strategy/balancer.hpp"
#include "strategy/communication.hpp"
#include "strategy/discovery.hpp"
#include "strategy/discovery/discovery_kinds.hpp"
#include "strategy/forecasting.hpp"
#include "strategy/iterative/iterative.hpp"
#include "strategy/iterative/time_model.hpp"
#include "strategy/message_costs.hpp"
#include "strategy/planned/planned.hpp"
#include "strategy/queue/queue.hpp"
#include "strategy/scheduler.hpp"
#include "strategy/splitter.hpp"
#include "strategy/strategy.hpp"
#include "workload/protocol.hpp"
#include "workload/task_tree.hpp"
#include "workload/workload.hpp"

namespace {

using namespace loadstone;

class InOrder final : public Scheduler {
public:
    explicit InOrder(const Situation& situation) : tasks_(situation.tasks) {}
    std::vector<TaskId> next_chunk(WorkerId /*asker*/) override {
        return next_ < tasks_ ? std::vector{next_++} : std::vector<TaskId>();
    }
    [[nodiscard]] bool has_work_for(WorkerId /*worker*/) const override { return next_ < tasks_; }

private:
    std::size_t tasks_;
    TaskId next_ = 0;
};

class InTurn final : public Balancer {
public:
    explicit InTurn(const PeSituation& situation) : situation_(situation), latest_(situation.self) {}
    PeId place(const OwnPe& /*pe*/, std::size_t hops) override {
        return hops > 0 ? situation_.self : latest_ = (latest_ + 1) % situation_.count;
    }

private:
    PeSituation situation_;
    PeId latest_;
};

/// Asks every server, and takes the first that answers.
class Asker final : public Finder {
public:
    void find(OwnClient& client, TaskId request, bool /*afresh*/) override {
        open_ = request;
        client.multicast({Notice::Kind::query, request});
    }
    void hear(OwnClient& client, NodeId /*from*/, const Notice& notice) override {
        if (open_ == notice.serial && client.assign(*open_, notice.offers)) open_.reset();
    }

private:
    std::optional<TaskId> open_;
};

Strategy own_static(const Value& /*settings*/) {
    return planned_strategy([](const Situation& situation) {
        const std::vector<double> weights(situation.workers.size(), 1);
        return Plan{cut_into_shares(all_tasks(situation), apportion(situation.tasks, weights))};
    });
}

Strategy own_polynomial(const Value& settings) {
    const auto make = [](const SplitSituation& situation) { return std::make_unique<Rescaling>(situation); };
    return splitting_strategy(settings, {.make_splitter = make, .learns = true});
}

Strategy own_discovery(const Value& settings) {
    const auto make = [](const GridSituation& /*grid*/) { return std::make_unique<FlatScheme<Asker>>(Asker()); };
    return discovery_strategy(settings, {.make_scheme = make});
}

void add_kinds(StrategyKinds& kinds) {
    kinds.add({{"own-static", "", {}}, own_static});
    kinds.add({{"own-self-scheduling", "", {}}, [](const Value&) {
                   return Strategy{.make_scheduler = [](const Situation& situation) {
                       return std::make_unique<InOrder>(situation);
                   }};
               }});
    kinds.add(queue_strategy(
        {"own-work-queue", "", {}}, 0, [](const Value&, const Situation&) { return std::make_unique<FixedSize>(1); },
        [](const Value&, Strategy& strategy) { strategy.prefetch = 1; }));
    StrategyKinds::Entry renamed = guided_strategy();
    renamed.kind.name = "own-guided";
    kinds.add(renamed);
    const Shape any_strategy = shape::kinded(static_cast<const Family&>(kinds));
    kinds.add({{"own-cyclic", "", {{"inner", any_strategy, R"("cyclic")", "It settles on this."}}},
               [](const Value& settings) {
                   const Strategy inner = make_strategy(settings["inner"]);
                   if (inner.protocol() != Protocol::master_worker)
                       throw InputError(Place{"own-cyclic"}, "it needs a master");
                   return Strategy{.settle = [inner](const Situation&) { return Strategy(inner); }};
               }});
    kinds.add({kind_without_chunks("own-scatter", ""), [](const Value&) {
                   return Strategy{.make_balancer = [](const PeSituation& situation) {
                       return std::make_unique<InTurn>(situation);
                   }};
               }});
    kinds.add({splitting_kind("own-polynomial", ""), own_polynomial});
    kinds.add({discovery_kind("own-first-reply", ""), own_discovery});
}

/// The tasks and flops of a matrix of size 10, and what is available of a host that has no load.
void print_facts() {
    Inputs inputs;
    const Value settings = Value::object_of({{"kind", Value::of_text("matrix")},
                                             {"size", Value::of_count(10)},
                                             {"element_bytes", Value::of_count(8)},
                                             {"grid", Value()}});
    const Workload workload = *workload_kinds().build(settings, inputs)(StreamKey());
    Flops sum = 0;
    for (const Task& task : workload.tasks) sum += task.flops;
    std::printf("%zu %g %g %g %g\n", workload.task_count(), sum, workload.total_flops(), workload.shared_bytes,
                Walk(Availability(), 0).value());
}

}  // namespace

int main(int count, char** arguments) {
    if (count == 1) {
        print_facts();
        return 0;
    }
    add_kinds(strategy_kinds());
    return run_command_line(count, arguments);
}
