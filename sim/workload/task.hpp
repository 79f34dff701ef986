#pragma once

#include "sim/base/ids.hpp"
#include "sim/base/units.hpp"

namespace loadstone {

struct Task {
    Flops flops = 0;
    Bytes input_bytes = 0;
    Bytes output_bytes = 0;
};

}  // namespace loadstone
