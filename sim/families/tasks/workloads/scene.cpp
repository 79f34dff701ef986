#include "sim/families/tasks/workloads/scene.hpp"

namespace loadstone {
namespace {

constexpr Material clear_glass{{0.9, 0.95, 1.0}, 0.1, 0.85};
constexpr Material polished_steel{{0.8, 0.8, 0.85}, 0.8};

/// Empty sky above a glossy floor, with glass and mirrors between: cheap, middling and costly regions.
Scene irregular_scene() {
    return {{{{-1.0, -0.3, 5.0}, 1.0, clear_glass},
             {{1.3, -0.1, 6.5}, 1.2, polished_steel},
             {{0.7, -0.9, 4.0}, 0.4, {{0.85, 0.25, 0.15}, 0.2}},
             {{-1.8, -0.6, 8.5}, 0.7, {{0.95, 0.7, 0.15}}}},
            {{{0, 1, 0}, -1.3, {{0.85, 0.85, 0.8}, 0.2, 0, true}}},
            {{-6, 8, 0}, {5, 6, 1}}};
}

/// Matt things before a wall that fills the view, all lit from beside the eye: each pixel is one ray and one shadow
/// ray.
Scene uniform_scene() {
    return {{{{-1.2, 0.9, 6.0}, 0.8, {{0.85, 0.3, 0.2}}},
             {{1.2, 0.6, 6.0}, 0.7, {{0.2, 0.5, 0.85}}},
             {{0.0, -1.1, 6.0}, 0.9, {{0.95, 0.75, 0.2}}}},
            {{{0, 0, -1}, -7.0, {{0.85, 0.85, 0.8}, 0, 0, true}}},
            {{-0.6, 0.8, 0}}};
}

/// A plain wall, and in one corner glass within glass, where every ray splits again and again.
Scene hot_spot_scene() {
    const Vec3 centre{1.0, -0.9, 5.0};
    return {{{centre, 0.65, clear_glass}, {centre, 0.5, clear_glass}, {centre, 0.35, clear_glass}},
            {{{0, 0, -1}, -7.0, {{0.55, 0.7, 0.85}, 0, 0, true}}},
            {{-3, 4, 0}}};
}

}  // namespace

std::vector<std::string> scene_names() { return {"irregular", "uniform", "hot-spot"}; }

Scene built_in_scene(std::string_view name) {
    if (name == "uniform") return uniform_scene();
    return name == "hot-spot" ? hot_spot_scene() : irregular_scene();
}

}  // namespace loadstone
