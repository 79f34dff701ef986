#pragma once

#include <functional>
#include <memory>
#include <string>

#include "sim/platform/platform.hpp"
#include "sim/settings/inputs.hpp"
#include "sim/settings/parameter.hpp"

namespace loadstone {

/// Each kind writes SimGrid XML, which is then read like a user's file.
using PlatformKinds = Registry<std::function<std::string(const Value& settings)>>;

const PlatformKinds& platform_kinds();
/// The keys of a platform that is given as an object with a `file`.
const ParameterType& platform_file_shape();
/// A path, an object with a `file`, or a generated kind.
ParameterType platform_shape();

/// Equal settings give the same object.
std::shared_ptr<const Platform> make_platform(const Value& setting, Inputs& inputs);

}  // namespace loadstone
