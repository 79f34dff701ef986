#include "sim/families/tasks/workloads/ray_tracer.hpp"

#include <algorithm>
#include <optional>

namespace loadstone {
namespace {

constexpr int deepest_bounce = 8;
constexpr double faintest_ray = 0.02;  ///< A ray that adds less than this share to its pixel is not followed
constexpr double refractive_index = 1.5;
constexpr double surface_gap = 1e-6;  ///< Keeps a ray from hitting the surface that it leaves
constexpr double ambient_light = 0.25;

struct Ray {
    Vec3 origin;
    Vec3 direction;  ///< Of length 1
};

struct Hit {
    double distance;
    Vec3 normal;
    const Material* material;
};

/// Snell's law; nothing where all the light is reflected. `normal` faces the ray.
std::optional<Vec3> refract(Vec3 direction, Vec3 normal, double index_ratio) {
    const double cos_in = -dot(direction, normal);
    const double cos_out_squared = 1 - index_ratio * index_ratio * (1 - cos_in * cos_in);
    if (cos_out_squared < 0) return std::nullopt;
    return direction * index_ratio + normal * (index_ratio * cos_in - std::sqrt(cos_out_squared));
}

Vec3 colour_at(const Material& material, Vec3 point) {
    if (!material.chequered) return material.colour;
    // The offset keeps planes at whole coordinates off the edges of the squares.
    const double squares = std::floor(point.x + 0.25) + std::floor(point.y + 0.25) + std::floor(point.z + 0.25);
    return material.colour * (std::fmod(squares, 2) == 0 ? 1 : 0.45);
}

/// Follows the rays of one pixel, and counts its work.
class PixelTracer {
public:
    explicit PixelTracer(const Scene& scene) : scene_(scene) {}

    Vec3 trace(const Ray& ray, double weight = 1, int depth = 0) {
        if (depth > deepest_bounce || weight < faintest_ray) return {};
        const std::optional<Hit> hit = nearest_hit(ray);
        if (!hit) return Vec3{0.75, 0.85, 1.0} - Vec3{0.9, 0.7, 0.3} * std::max(0.0, ray.direction.y);
        ++work_;
        const Material& material = *hit->material;
        const Vec3 point = ray.origin + ray.direction * hit->distance;
        const bool entering = dot(ray.direction, hit->normal) < 0;
        const Vec3 normal = entering ? hit->normal : hit->normal * -1;

        Vec3 colour = colour_at(material, point) * (light_at(point, normal) * (1 - material.mirror - material.glass));
        double mirrored = material.mirror;
        if (material.glass > 0) {
            if (const auto onward =
                    refract(ray.direction, normal, entering ? 1 / refractive_index : refractive_index)) {
                colour = colour + trace({point, *onward}, weight * material.glass, depth + 1) * material.glass;
            } else {
                mirrored += material.glass;
            }
        }
        const Vec3 reflected = ray.direction - normal * (2 * dot(ray.direction, normal));
        return colour + trace({point, reflected}, weight * mirrored, depth + 1) * mirrored;
    }

    [[nodiscard]] double work() const { return static_cast<double>(work_); }

private:
    std::optional<Hit> nearest_hit(const Ray& ray) {
        work_ += scene_.spheres.size() + scene_.planes.size();
        std::optional<Hit> nearest;
        const auto is_nearest = [&](double distance) {
            return distance > surface_gap && (!nearest || distance < nearest->distance);
        };
        for (const Sphere& sphere : scene_.spheres) {
            const Vec3 to_centre = sphere.centre - ray.origin;
            const double closest = dot(to_centre, ray.direction);
            const double half_chord_squared =
                sphere.radius * sphere.radius - dot(to_centre, to_centre) + closest * closest;
            if (half_chord_squared < 0) continue;
            const double half_chord = std::sqrt(half_chord_squared);
            const double distance = closest - half_chord > surface_gap ? closest - half_chord : closest + half_chord;
            if (is_nearest(distance))
                nearest = Hit{distance, normalized(ray.direction * distance - to_centre), &sphere.material};
        }
        for (const Plane& plane : scene_.planes) {
            const double approach = dot(ray.direction, plane.normal);
            if (approach == 0) continue;
            const double distance = (plane.offset - dot(ray.origin, plane.normal)) / approach;
            if (is_nearest(distance)) nearest = Hit{distance, plane.normal, &plane.material};
        }
        return nearest;
    }

    double light_at(Vec3 point, Vec3 normal) {
        double light = ambient_light;
        for (const Vec3 source : scene_.lights) {
            const Vec3 to_light = source - point;
            const Vec3 direction = normalized(to_light);
            const double facing = dot(direction, normal);
            if (facing <= 0) continue;
            const std::optional<Hit> blocker = nearest_hit({point, direction});
            const bool in_shadow = blocker && blocker->distance < dot(to_light, direction);
            const double passing = in_shadow ? blocker->material->glass * 0.6 : 1;
            light += passing * facing * (1 - ambient_light) / static_cast<double>(scene_.lights.size());
        }
        return light;
    }

    const Scene& scene_;
    std::size_t work_ = 0;
};

std::uint8_t to_byte(double intensity) {
    // A gamma of 2, near enough to a screen's.
    return static_cast<std::uint8_t>(std::lround(255 * std::sqrt(std::clamp(intensity, 0.0, 1.0))));
}

}  // namespace

Rendering render(const Scene& scene, Extent image) {
    constexpr double view_width = 0.85;  // At a distance of 1
    Rendering rendering{{image.width, image.height, {}}, {image, {}}};
    rendering.picture.rgb.reserve(3 * image.width * image.height);
    rendering.work.costs.reserve(image.width * image.height);
    const double pixel = view_width / static_cast<double>(std::max(image.width, image.height));
    const auto from_centre = [pixel](std::size_t index, std::size_t count) {
        return (static_cast<double>(index) + 0.5 - static_cast<double>(count) / 2) * pixel;
    };
    for (std::size_t row = 0; row < image.height; ++row) {
        for (std::size_t column = 0; column < image.width; ++column) {
            PixelTracer tracer(scene);
            const Vec3 direction{from_centre(column, image.width), -from_centre(row, image.height), 1};
            const Vec3 colour = tracer.trace({{}, normalized(direction)});
            for (const double intensity : {colour.x, colour.y, colour.z})
                rendering.picture.rgb.push_back(to_byte(intensity));
            rendering.work.costs.push_back(tracer.work());
        }
    }
    return rendering;
}

}  // namespace loadstone
