#pragma once

#include <string>
#include <vector>

#include "sim/platform/step_curve.hpp"
#include "sim/platform/traces/trace_source.hpp"
#include "sim/tables/table.hpp"

namespace loadstone {

/// When the machines of one file were down.
struct FailureTrace {
    struct Machine {
        std::string name;
        std::vector<Step> states;  ///< From time 0: 1 while up, 0 while down
    };

    std::vector<Machine> machines;  ///< In natural order
    std::size_t events = 0;
    Seconds last_event = 0;
    std::string source_of_times{};  ///< In words
};

FailureTrace read_failure_trace(const TraceSource& source);

/// Whether a table has a column of words such as up and down, and none of load.
bool holds_failures(const Table& table);

class NotLoadButFailures : public InputError {
public:
    explicit NotLoadButFailures(const std::string& file)
        : InputError(
              {file},
              R"(it tells when machines are up or down; name it under "failures", or set "column" to one with load)") {}
};

}  // namespace loadstone
