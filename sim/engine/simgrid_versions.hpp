#pragma once

#include <xbt/base.h>

// It needs the macros of the header above.
#include <simgrid/version.h>

#include <functional>
#include <iomanip>
#include <simgrid/s4u.hpp>
#include <sstream>
#include <string>
#include <utility>
#include <xbt/config.hpp>

#if __has_include(<simgrid/simcall.hpp>)
#include <simgrid/simcall.hpp>
#else
#include <simgrid/simix.hpp>
#endif

// Everything that SimGrid 3.32 and 4.x spell or do differently.

namespace loadstone {

namespace s4u = simgrid::s4u;

/// Runs `code` in SimGrid's own context. No simulated time passes.
template <class Code>
void in_simgrid_context(Code&& code) {
    simgrid::kernel::actor::simcall_answered(std::forward<Code>(code));
}

#if SIMGRID_VERSION < 40000

inline constexpr const char* timing_precision_key = "surf/precision";
inline constexpr const char* sharing_precision_key = "maxmin/precision";
/// Whether SimGrid searches a list of all transfers for each one that ends.
inline constexpr bool searches_all_transfers = true;
inline constexpr bool is_simgrid_4 = false;
/// The host model that leaves the network to `network/model`.
inline constexpr const char* host_model_of_parts = "host/model:compound";

/// `key_by_size` is null unless the model's factors depend on a message's size.
inline std::string network_factor_text(const char* key, const char* key_by_size) {
    if (key_by_size != nullptr) return simgrid::config::get_value<std::string>(key_by_size);
    std::ostringstream text;
    text << std::setprecision(17) << simgrid::config::get_value<double>(key);
    return text.str();
}

inline void start_simgrid_actor(s4u::Host* host, const std::function<void()>& code) {
    s4u::Actor::create("actor", host, code);
}

/// `ended` is also called for activities that are no transfers.
inline void on_transfer_end(const std::function<void(const s4u::Activity&)>& ended) {
    s4u::Activity::on_completion_cb(ended);
}

#else

inline constexpr const char* timing_precision_key = "precision/timing";
inline constexpr const char* sharing_precision_key = "precision/work-amount";
inline constexpr bool searches_all_transfers = false;
inline constexpr bool is_simgrid_4 = true;
inline constexpr const char* host_model_of_parts = "host/model:default";

inline std::string network_factor_text(const char* key, const char* /*key_by_size*/) {
    return simgrid::config::get_value<std::string>(key);
}

inline void start_simgrid_actor(s4u::Host* host, const std::function<void()>& code) {
#if SIMGRID_VERSION < 40100
    s4u::Engine::add_actor("actor", host, code);
#else
    host->add_actor("actor", code);
#endif
}

inline void on_transfer_end(const std::function<void(const s4u::Activity&)>& ended) {
    s4u::Comm::on_completion_cb(ended);
}

#endif

}  // namespace loadstone
