#pragma once

#include "platform/platform.hpp"
#include "sim/platform/sensors.hpp"
