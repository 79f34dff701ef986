#pragma once

#include "sim/base/random.hpp"
