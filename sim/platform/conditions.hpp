#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <vector>

#include "sim/platform/counted_curve.hpp"
#include "sim/platform/load.hpp"
#include "sim/platform/platform.hpp"

namespace loadstone {

struct HostConditions {
    Availability cpu;  ///< The share of each core that is free
    Availability up;

    [[nodiscard]] Availability capacity() const { return cpu.times(up); }
};

struct LinkConditions {
    Availability bandwidth;  ///< A factor on the link's own
    Availability latency;    ///< In seconds, if it has a curve
    Availability up;
};

/// What one run meets: the true course of every host and link. Strategies never see this.
struct Conditions {
    std::map<HostId, HostConditions> hosts;       ///< Every host that takes part
    std::map<std::size_t, LinkConditions> links;  ///< Only those that change, by their place in the Inventory

    // As for an Availability.
    [[nodiscard]] Conditions from(Seconds start) const;
    void draw_until(Seconds history_time) const;
};

/// The XML's profiles and a scenario's load and failures, matched with the hosts and links that they act on.
class LoadModel {
public:
    /// Throws if one names a host or link that the platform does not have.
    LoadModel(const Platform& platform, const std::vector<LoadSource>& load, const std::vector<LoadSource>& failures,
              const Inventory& inventory, const std::vector<HostId>& worker_hosts);

    /// `history` selects the random draws, and `start` is where in them the run begins. With a budget, their steps
    /// count against it, and this model must outlast them.
    [[nodiscard]] Conditions conditions(const std::vector<HostId>& hosts, StreamKey history, Seconds start,
                                        EventBudget* budget = nullptr) const;
    [[nodiscard]] const Problems& warnings() const { return warnings_; }

private:
    struct AttachedCurve {
        AttachedProfile::Target target;
        std::string purpose;  ///< Names its random stream
        CurveSource curve;
        std::shared_ptr<CurveEvents> events;

        [[nodiscard]] std::shared_ptr<const Curve> make(StreamKey key, int cores, EventBudget* budget) const;
    };
    using ByElement = std::map<std::size_t, std::vector<AttachedCurve>>;

    void add_profile(const AttachedProfile& profile, const std::string& platform);
    /// `worker_hosts` is null for load, which by default acts on every host.
    void add_source(const LoadSource& source, const std::string& platform, const std::vector<HostId>* worker_hosts);

    /// The curve of each host or link that gets one. The two directions of a cable get the same.
    std::map<std::size_t, const CurveSource*> share(const LoadSource& source, const std::vector<std::size_t>& chosen);

    const Inventory& inventory_;
    Problems warnings_;
    ByElement of_hosts_;
    ByElement of_links_;
};

}  // namespace loadstone
