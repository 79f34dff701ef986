#pragma once

#include "sim/workload/cost_map.hpp"
#include "sim/workload/scene.hpp"
#include "sim/workload/workload.hpp"

namespace loadstone {

struct Rendering {
    Picture picture;
    CostMap work;  ///< For each pixel, its intersection tests and the surfaces that it shaded
};

/// Whitted ray tracing with one ray a pixel: shadows, reflection and refraction.
Rendering render(const Scene& scene, Extent image);

}  // namespace loadstone
