#pragma once

#include "base/value.hpp"
#include "platform/platform.hpp"
#include "sim/platform/roles.hpp"
