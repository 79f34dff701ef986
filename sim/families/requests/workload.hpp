#pragma once

#include "sim/families/requests/service_calls.hpp"
#include "sim/workload/workload.hpp"

namespace loadstone {

/// Each request is a task, and they are all alike.
struct RequestWorkload : Workload {
    RequestWorkload(const Task& call, std::size_t count, ServiceCalls made)
        : Workload(std::vector<Task>(count, call)), calls(std::move(made)) {}

    [[nodiscard]] Seconds last_arrival() const override { return static_cast<double>(size() - 1) * calls.interval; }

    ServiceCalls calls;
};

WorkloadKinds::Entry requests_workload();

}  // namespace loadstone
