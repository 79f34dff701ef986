#pragma once

#include "sim/cli/cli.hpp"
