#pragma once

#include "sim/report/charts/charts.hpp"

namespace loadstone {

/// For tasks that are the blocks of an image: what each costs, and who did it.
Charts image_charts(const PointView& view);
/// For the strategies of this family that work on request.
Charts chunk_size_charts(const PointView& view, std::string_view family);

}  // namespace loadstone
