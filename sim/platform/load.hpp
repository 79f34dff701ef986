#pragma once

#include <functional>
#include <string>

#include "sim/platform/curves.hpp"
#include "sim/settings/inputs.hpp"
#include "sim/settings/parameter.hpp"

namespace loadstone {

/// One item of a scenario's `load` or `failures`.
struct LoadSource {
    std::string kind;
    Value hosts;  ///< Names and patterns; null if it has links, or takes its default hosts
    Value links;
    std::shared_ptr<const Curves> curves;
    std::string description{};  ///< For messages
};

using CurveBuilder = std::function<std::shared_ptr<const Curves>(const Value& settings, Inputs& inputs)>;
using CurveKinds = Registry<CurveBuilder>;

/// For a kind that treats all its hosts alike.
CurveBuilder for_all(CurveSource (*make)(const Value& settings));

const CurveKinds& load_kinds();
LoadSource make_load_source(const CurveKinds& kinds, const Value& settings, Inputs& inputs);

}  // namespace loadstone
