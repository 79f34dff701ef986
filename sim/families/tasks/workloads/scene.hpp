#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

namespace loadstone {

/// A point, a direction or a colour.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    friend Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vec3 operator*(Vec3 a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
    friend double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend Vec3 normalized(Vec3 a) { return a * (1 / std::sqrt(dot(a, a))); }
};

struct Material {
    Vec3 colour;
    double mirror = 0;  ///< The share of the light that is reflected
    double glass = 0;   ///< The share that passes through
    bool chequered = false;
};

struct Sphere {
    Vec3 centre;
    double radius;
    Material material;
};

/// The points p with dot(p, normal) = offset.
struct Plane {
    Vec3 normal;
    double offset;
    Material material;
};

/// Seen from the origin along +z, with +y up.
struct Scene {
    std::vector<Sphere> spheres;
    std::vector<Plane> planes;
    std::vector<Vec3> lights;
};

std::vector<std::string> scene_names();
Scene built_in_scene(std::string_view name);

}  // namespace loadstone
