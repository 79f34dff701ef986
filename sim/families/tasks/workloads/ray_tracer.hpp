#pragma once

#include "sim/families/tasks/workloads/cost_map.hpp"
#include "sim/families/tasks/workloads/image.hpp"
#include "sim/families/tasks/workloads/scene.hpp"

namespace loadstone {

struct Rendering {
    Picture picture;
    CostMap work;  ///< For each pixel, its intersection tests and the surfaces that it shaded
};

/// Whitted ray tracing with one ray a pixel: shadows, reflection and refraction.
Rendering render(const Scene& scene, Extent image);

}  // namespace loadstone
