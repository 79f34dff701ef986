#include "sim/engine/network_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <xbt/config.hpp>

#include "sim/platform/size_factors.hpp"

namespace loadstone {
namespace {

/// The settings would not tell: SimGrid lets `host/model` overrule `network/model`.
bool has_model(std::string_view name) {
    return std::ranges::any_of(s4u::Engine::get_instance()->get_all_models(),
                               [name](const auto* model) { return model->get_name() == name; });
}

SizeFactors factors_of(const char* key, const char* key_by_size) {
    if (has_model("Network_Ptask")) return {};
    const bool is_by_size = has_model("Network_SMPI") || has_model("Network_IB");
    return SizeFactors::parse(network_factor_text(key, is_by_size ? key_by_size : nullptr)).value();
}

double latency_factor(Bytes size) {
    static const SizeFactors factors = factors_of("network/latency-factor", "smpi/lat-factor");
    return factors.at(size);
}

double bandwidth_factor(Bytes size) {
    static const SizeFactors factors = factors_of("network/bandwidth-factor", "smpi/bw-factor");
    return factors.at(size);
}

}  // namespace

void choose_network_model(NetworkModel network) {
    if (network == NetworkModel::as_configured) return;
    s4u::Engine::set_config(host_model_of_parts);
    if (network == NetworkModel::tcp) return s4u::Engine::set_config("network/model:LV08");
    for (const char* setting : {"network/model:CM02", "network/crosstraffic:0", "network/TCP-gamma:0",
                                "network/latency-factor:1", "network/bandwidth-factor:1", "network/weight-S:0"}) {
        s4u::Engine::set_config(setting);
    }
}

bool has_constant_network() {
    static const bool has = has_model("Network_Constant");
    return has;
}

Seconds lone_transfer_time(Seconds latency, double bandwidth, Bytes size) {
    if (has_constant_network()) return latency_factor(0);
    const double window = simgrid::config::get_value<double>("network/TCP-gamma");
    if (window > 0 && latency > 0) bandwidth = std::min(bandwidth, window / (2 * latency));
    return latency_factor(size) * latency + size / (bandwidth_factor(size) * bandwidth);
}

void end_constant_transfer_on_time(ModelAction& action) {
    if (!has_constant_network()) return;
    // With bytes that never run out, only the duration can end it.
    action.set_remains(1e300);
    action.set_max_duration(latency_factor(0));
}

bool model_caps_flows() {
    static const bool caps = has_model("Network_IB") || has_model("Network_Ptask");
    return caps;
}

void refuse_under_model(std::string_view what) {
    throw std::domain_error(fmt::format(R"(the {} model cannot simulate {}; set "network" to "plain" or "tcp")",
                                        has_model("Network_IB") ? "IB" : "ptask_L07", what));
}

}  // namespace loadstone
