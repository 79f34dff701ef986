#pragma once

#include <stdexcept>

namespace loadstone {

/// A strategy broke the rules, or its program failed. The run ends as an error, with this as its reason.
class StrategyError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace loadstone
