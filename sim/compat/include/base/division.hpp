#pragma once

#include "sim/base/division.hpp"
