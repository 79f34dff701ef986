#include "scenario/point.hpp"

#include <algorithm>

#include "base/checking.hpp"
#include "platform/failures.hpp"
#include "platform/platform_setting.hpp"
#include "scenario/document.hpp"
#include "scenario/fit.hpp"
#include "scenario/keys.hpp"
#include "scenario/labels.hpp"

namespace loadstone {
namespace {

NetworkModel network_of(const Value& setting, const Platform& platform, Inputs& inputs) {
    if (!setting.is(Value::Type::text) && !platform.network_model.empty()) return NetworkModel::as_configured;
    if (setting.is(Value::Type::text) && setting.text() == "tcp") return NetworkModel::tcp;
    for (const Problem& ignored : platform.network_tuning) inputs.warn(ignored.place, ignored.cause);
    return NetworkModel::plain;
}

std::vector<Disturbance> make_disturbances(const CurveKinds& kinds, const Value& list, Inputs& inputs,
                                           Problems& problems) {
    std::vector<Disturbance> made;
    for (const Value& source : list.items()) {
        if (source.valid()) problems.attempt([&] { made.push_back(make_disturbance(kinds, source, inputs)); });
    }
    return made;
}

Site make_site(const Value& settings, Inputs& inputs, Problems& problems) {
    Site site;
    if (settings["platform"].valid())
        problems.attempt([&] { site.platform = make_platform(settings["platform"], inputs); });
    if (site.platform) site.network = network_of(settings["network"], *site.platform, inputs);
    if (settings["master"].valid() && settings["workers"].valid() && settings["worker_count"].valid() &&
        settings["master_works"].valid()) {
        site.roles = {settings["master"], settings["workers"], settings["worker_count"], settings["master_works"],
                      protocol_for(settings["workload"]) != Protocol::peers};
        for (const std::string_view key : {"master", "master_works"}) {
            if (settings[key].present() && !site.roles->has_master)
                inputs.warn(settings[key].place(),
                            R"(it has no effect: a tree has no master, and "workers" chooses its PEs)");
        }
    }
    site.load = make_disturbances(load_kinds(), settings["load"], inputs, problems);
    site.failures = make_disturbances(failure_kinds(), settings["failures"], inputs, problems);
    return site;
}

MessageCosts message_costs(const Value& messages) {
    const Value& limit = messages["max_in_flight"];
    return {messages["header_bytes"].number(), messages["cpu_flops"].number(), messages["cpu_flops_per_byte"].number(),
            limit.present() ? std::optional(limit.count()) : std::nullopt};
}

WorkloadSource make_workload(const Value& checked, Inputs& inputs, Problems& problems) {
    WorkloadSource source;
    if (checked.valid()) problems.attempt([&] { source = workload_kinds().build(checked, inputs); });
    return source;
}

/// The scenario's workload as written, with a strategy's own keys. Another kind starts afresh.
Value with_changes(Value workload, const Value& changes) {
    if (const Value* kind = changes.find("kind"); kind != nullptr && *kind != workload["kind"]) return changes;
    for (const std::string& key : changes.keys()) {
        workload.set(key, changes[key]);
        if (!changes[key].present()) workload.erase(key);
    }
    return workload;
}

/// The workload of a strategy that changes it, or null. Its `grid`, `services` and `misreport` are the workload's.
Value own_workload(const Value& strategy, const Value& written) {
    const Value* const grid = strategy.find("grid");
    Value changes = strategy["workload"];
    for (const std::string_view key : {"services", "misreport"}) {
        const Value* const value = strategy.find(key);
        if (value == nullptr || !value->present() || protocol_for(written) != Protocol::requests) continue;
        if (!changes.present()) changes = Value::object(strategy.origin());
        changes.set(key, *value);
    }
    if (grid == nullptr && !changes.present()) return {};
    Value workload = with_changes(written, changes);
    if (grid == nullptr) return workload;
    if (const Value* kind = workload.find("kind"); kind == nullptr || *kind != Value::of_text("matrix"))
        strategy.reject(strategy["kind"].text() + R"( needs a workload of the kind "matrix")");
    const Value* const of_workload = workload.find("grid");
    if (grid->given() || of_workload == nullptr || !of_workload->present()) workload.set("grid", *grid);
    return workload;
}

/// Notes what must be checked against the platform. `workload` is the strategy's own, checked.
void add_to_site(const Strategy& strategy, const Value& workload, Site& site) {
    site.workers_talk =
        site.workers_talk || strategy.make_balancer || (strategy.discovery && strategy.discovery->servers_talk);
    if (strategy.discovery && strategy.discovery->agent.present()) site.agents.push_back(strategy.discovery->agent);
    if (workload.valid() && protocol_for(workload) == Protocol::requests)
        std::ranges::move(hosts_named_by_requests(workload), std::back_inserter(site.named_hosts));
}

/// So that results are not mixed with those of an earlier version of the program.
void read_program_files(const Strategy& strategy, Inputs& inputs) {
    for (const Value& word : strategy.command) {
        if (is_existing_file(word) && !inputs.was_read(word.path())) inputs.read(word.path(), word.place());
    }
}

Contender make_contender(const Value& settings, Point& point, const Value& document, Inputs& inputs,
                         Problems& problems) {
    Contender contender{{}, {}, point.workload};
    const bool is_made = problems.attempt([&] { contender.strategy = make_strategy(settings); });
    const Value& common = point.settings["workload"];
    Value changed;
    if (point.workload) problems.attempt([&] { changed = own_workload(settings, document["workload"]); });
    if (is_made && common.valid())
        problems.attempt([&] {
            check_fit(contender.strategy, settings, protocol_for(changed.present() ? changed : common),
                      protocol_for(common));
        });
    const Value own = changed.present() ? check(shape::kinded(workload_kinds()), changed, problems) : common;
    if (changed.present()) contender.workload = make_workload(own, inputs, problems);
    warn_of_surprises(settings, own, point.settings, inputs);
    problems.attempt([&] { read_program_files(contender.strategy, inputs); });
    add_to_site(contender.strategy, own, point.site);
    return contender;
}

void add_contenders(Point& point, const Value& document, const Sweep& sweep, Inputs& inputs, Problems& problems) {
    const Value& strategies = point.settings["strategies"];
    for (const Value& settings : strategies.items()) {
        if (settings.valid()) point.contenders.push_back(make_contender(settings, point, document, inputs, problems));
    }
    if (!strategies.valid()) return;
    problems.attempt([&] {
        const std::vector<std::string> labels = strategy_labels(strategies.items(), sweep.paths());
        for (std::size_t i = 0; i < labels.size(); ++i) point.contenders[i].label = labels[i];
    });
}

}  // namespace

Trial Point::trial(std::size_t number) const {
    constexpr std::size_t trials_remembered = 100;
    const StreamKey root(settings["seed"].count());
    const auto key_of = [&root](std::size_t trial) { return root.with_number(static_cast<std::int64_t>(trial)); };
    const bool shared = shares_history();
    const Seconds spacing = shared ? settings["trial_spacing"].number() : 0;
    return {key_of(number), key_of(shared ? 0 : number),
            settings["start"].number() + static_cast<double>(number) * spacing,
            static_cast<double>(std::min(number, trials_remembered)) * spacing};
}

Seconds Point::time_limit() const { return settings["time_limit"].present() ? settings["time_limit"].number() : never; }

std::vector<std::string> Point::workload_fields() const {
    std::vector<std::string> fields = fields_of(protocol_for(settings["workload"]));
    if (std::ranges::any_of(contenders,
                            [](const Contender& contender) { return contender.strategy.settle != nullptr; }))
        fields.emplace_back("predicted_time");
    return fields;
}

Point make_point(Value document, const Sweep& sweep, std::size_t index, Inputs& inputs, Problems& problems) {
    Point point;
    point.index = index;

    for (const Sweep::Assignment& swept : sweep.at(index)) {
        problems.attempt([&] { set_path(document, swept.path, swept.value, swept.place, inputs); });
    }
    if (const Value* written = document.find("workload")) {
        Value workload(Value::Type::invalid, written->origin());
        problems.attempt([&] { workload = workload_object(*written, inputs); });
        document.set("workload", workload);
    }
    point.settings = check(scenario_shape(), document, problems);
    point.site = make_site(point.settings, inputs, problems);
    if (point.settings["messages"].valid()) point.messages = message_costs(point.settings["messages"]);
    point.workload = make_workload(point.settings["workload"], inputs, problems);
    add_contenders(point, document, sweep, inputs, problems);
    return point;
}

}  // namespace loadstone
