#pragma once

#include <string>

#include "sim/settings/inputs.hpp"
#include "sim/settings/value.hpp"

namespace loadstone {

/// The checked settings of a load or failure of the kind `trace`, and where its warnings go.
struct TraceSource {
    const Value& settings;
    Inputs& inputs;

    [[nodiscard]] const Value& operator[](std::string_view key) const { return settings[key]; }
    /// As written in `file`, which may be a folder or a pattern.
    [[nodiscard]] SourceLocation place() const { return {settings["file"].path()}; }
    /// Of a guess. It is told once, however many files it holds for.
    void warn(std::string cause) const { inputs.warn(place(), std::move(cause)); }
};

}  // namespace loadstone
