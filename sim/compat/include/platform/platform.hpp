#pragma once

#include "base/problem.hpp"
#include "platform/availability.hpp"
#include "sim/platform/platform.hpp"
