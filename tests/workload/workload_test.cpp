#include <cmath>
#include <numbers>

#include "sim/families/tasks/workloads/ray_tracer.hpp"
#include "sim/families/tasks/workloads/task_workload.hpp"
#include "sim/metrics/statistics.hpp"
#include "support/testing.hpp"

namespace loadstone {
namespace {

std::vector<double> costs_of(const Workload& workload) {
    std::vector<double> costs;
    costs.reserve(workload.size());
    for (TaskId task = 0; task < workload.size(); ++task) costs.push_back(workload.nominal_cost(task));
    return costs;
}

/// The deviation of the whole population, over its mean.
double variation_of(const Workload& workload) {
    const Estimate costs = estimate(costs_of(workload)).value();
    const auto count = static_cast<double>(costs.count);
    return costs.deviation.value() * std::sqrt((count - 1) / count) / costs.mean;
}

double peak_of(const Workload& workload) {
    return workload.largest_task() * static_cast<double>(workload.size()) / workload.total_flops();
}

}  // namespace

TEST_CASE("each distribution has the mean and deviation of its formula") {
    const auto [cost, mean, deviation] = GENERATE(table<const char*, double, double>({
        {R"({"kind": "uniform", "low": 2, "high": 8})", 5, 6 / std::sqrt(12)},
        {R"({"kind": "normal", "mean": 10, "deviation": 2})", 10, 2},
        {R"({"kind": "lognormal", "mean": 10, "deviation": 5})", 10, 5},
        {R"({"kind": "gamma", "mean": 10, "deviation": 15})", 10, 15},
        {R"({"kind": "exponential", "mean": 10})", 10, 10},
        {R"({"kind": "pareto", "mean": 10, "shape": 8})", 10, 10 / std::sqrt(8 * 6)},
        {R"({"kind": "bimodal", "low": 1, "high": 11, "high_share": 0.2})", 3, 4},
        {R"({"kind": "ramp", "first": 8, "last": 2})", 5, 6 / std::sqrt(12)},
    }));
    INFO(cost);
    const Estimate found =
        estimate(costs_of(Lab().workload(fmt::format(R"({{"kind": "tasks", "count": 200000, "cost": {}}})", cost))))
            .value();
    CHECK(found.mean == about(mean, 0.015));
    CHECK(found.deviation.value() == about(deviation, 0.03));
}

TEST_CASE("drawn costs differ between trials, and are never negative") {
    const Lab lab;
    const char* const wide = R"({"kind": "tasks", "cost": {"kind": "normal", "mean": 1, "deviation": 5}})";
    CHECK(costs_of(lab.workload(wide, 0)) == costs_of(lab.workload(wide, 0)));
    CHECK(costs_of(lab.workload(wide, 0)) != costs_of(lab.workload(wide, 1)));
    CHECK(std::ranges::min(costs_of(lab.workload(wide))) >= 0);
}

TEST_CASE("a task file gives costs and bytes, relative to the file that names it") {
    const Lab lab;
    lab.write("w/t.csv", "task,Flops,Input Bytes,output_bytes,other\n0,5,1kB,20,7\n1,6,2000,30,8\n");
    lab.write("w/w.json", R"({"kind": "tasks", "file": "t.csv", "output_bytes": 9})");
    const Workload workload = lab.workload(R"("w/w.json")");
    CHECK(costs_of(workload) == std::vector<double>{5, 6});
    CHECK(workload.input_bytes(0) == 1000);
    CHECK(workload.output_bytes(1) == 9);
    CHECK(costs_of(lab.workload(R"({"kind": "tasks", "file": "w/t.csv", "column": "other"})")) ==
          std::vector<double>{7, 8});
    CHECK(costs_of(lab.workload(R"({"kind": "tasks", "file": "w/t.csv", "column": 1})")) == std::vector<double>{0, 1});

    lab.write("two.csv", "a,b\n1,2\n");
    CHECK_THROWS_WITH(lab.workload(R"({"kind": "tasks", "file": "two.csv"})"), says(R"(set "column")"));
    CHECK_THROWS_WITH(lab.workload(R"({"kind": "tasks", "costs": [1], "count": 2})"), says("keep one"));
}

TEST_CASE("a cost map's cells are spread over the pixels that they cover") {
    using namespace std::string_view_literals;
    const Lab lab;
    lab.write("map", GENERATE("1,2\n3,4\n"sv, "P2\n# two by two\n2 2 4\n1 2\n3 4\n"sv, "P5 2 2 255\n\1\2\3\4"sv,
                              "P5 2 2 999\n\0\1\0\2\0\3\0\4"sv));
    // A cell is 3 pixels wide and 2 high. The first block has a whole cell and a third of the next.
    const Workload workload =
        lab.workload(R"({"kind": "raytrace", "cost_map": "map", "image": [6, 4], "block": [4, 2], "total_flops": 30})");
    REQUIRE(workload.size() == 4);
    const std::vector<double> expected{3 + 2, 4, 9 + 4, 8};
    for (TaskId i = 0; i < 4; ++i) CHECK(workload.nominal_cost(i) == about(expected[i]));
    CHECK(workload.output_bytes(0) == 4 * 2 * 3);
    CHECK(workload.output_bytes(1) == 2 * 2 * 3);
}

TEST_CASE("a faulty cost map is refused") {
    const Lab lab;
    const auto [content, cause] = GENERATE(table<const char*, const char*>({{"1,2\n3\n", "map:2: column 2 is empty"},
                                                                            {"0,0\n", "every cost is 0"},
                                                                            {"P5 9 9 255\nab", "does not hold"},
                                                                            {"P2 1 1 4 7", "above"}}));
    lab.write("map", content);
    CHECK_THROWS_WITH(lab.workload(R"({"kind": "raytrace", "cost_map": "map"})"), says(cause));
}

TEST_CASE("the measured maps vary as their source says") {
    // The table in workloads/README.md.
    const auto [scene, block, variation, peak] =
        GENERATE(table<const char*, const char*, double, double>({{"skyvase", "32, 32", 0.771, 3.76},
                                                                  {"skyvase", "128, 8", 0.692, 3.23},
                                                                  {"skyvase", "8, 128", 0.680, 3.32},
                                                                  {"wineglass", "32, 32", 1.901, 11.80},
                                                                  {"blkhole", "32, 32", 0.029, 1.09}}));
    const Workload workload =
        Lab().workload(fmt::format(R"({{"kind": "raytrace", "cost_map": "{}/workloads/{}-costs.csv", "block": [{}]}})",
                                   LOADSTONE_SOURCE_DIR, scene, block));
    CHECK(std::abs(variation_of(workload) - variation) <= 0.0005);
    CHECK(std::abs(peak_of(workload) - peak) <= 0.005);
}

TEST_CASE("the built-in scenes are what their names say, and keep their picture") {
    const Lab lab;
    const auto irregular = lab.workload<TaskWorkload>(R"("raytrace")");
    CHECK(irregular.size() == 256);
    CHECK(irregular.total_flops() == about(100e9));
    CHECK(irregular.picture->rgb.size() == std::size_t{3} * 512 * 512);
    CHECK(variation_of(irregular) > 0.6);
    CHECK(variation_of(lab.workload(R"({"kind": "raytrace", "scene": "uniform"})")) < 0.03);
    const Workload hot = lab.workload(R"({"kind": "raytrace", "scene": "hot-spot"})");
    CHECK(hot.largest_task() > 10 * median(costs_of(hot)));
}

TEST_CASE("the ray tracer counts tests and shaded surfaces, and casts shadows") {
    const Plane wall{{0, 0, -1}, -10, {{1, 1, 1}}};
    const Vec3 light{10, 0, 0};
    // One test to find the wall, one surface, and one test for the shadow. The light falls at 45°.
    const Rendering lit = render({{}, {wall}, {light}}, {1, 1});
    CHECK(lit.work.costs == std::vector<double>{3});
    CHECK(lit.picture.rgb[0] == std::lround(255 * std::sqrt(0.25 + 0.75 / std::numbers::sqrt2)));
    const Rendering shaded = render({{{{5, 0, 5}, 1, {}}}, {wall}, {light}}, {1, 1});
    CHECK(shaded.work.costs == std::vector<double>{5});
    CHECK(shaded.picture.rgb[0] == std::lround(255 * std::sqrt(0.25)));
}

TEST_CASE("a mirror shows what is behind the eye, and a glass ball turns the view round") {
    const Material red{{1, 0, 0}};
    const Material green{{0, 1, 0}};
    const Rendering mirrored = render({{{{0, 0, -5}, 1, red}}, {{{0, 0, -1}, -10, {{}, 1}}}, {}}, {1, 1});
    CHECK(mirrored.picture.rgb == std::vector<std::uint8_t>{128, 0, 0});
    // Walls to the left and right. A ray that sets out to the left is bent across the axis.
    Scene corridor{{}, {{{1, 0, 0}, -50, red}, {{-1, 0, 0}, -50, green}}, {}};
    CHECK(render(corridor, {2, 1}).picture.rgb[0] > 0);
    corridor.spheres.push_back({{0, 0, 3.5}, 1, {{}, 0, 1}});
    CHECK(render(corridor, {2, 1}).picture.rgb[0] == 0);
}

TEST_CASE("a task file's headings may name their units") {
    const Lab lab;
    lab.write("t.csv", GENERATE("task,cost (Gf),input_mb\n0,2,3\n", "GFLOP,Input Bytes [kB]\n2,3000\n",
                                "flops,input_bytes\nMf,B\n2000,3MB\n"));
    const Workload workload = lab.workload(R"({"kind": "tasks", "file": "t.csv"})");
    CHECK((workload.nominal_cost(0) == 2e9 && workload.input_bytes(0) == 3e6));
}

TEST_CASE("a data frame's labels are no part of a cost map") {
    const Lab lab;
    lab.write("m.csv", GENERATE("\"\",\"V1\",\"V2\"\n\"1\",10,20\n\"2\",30,40\n", ",0,1\n0,10,20\n1,30,40\n"));
    const Workload workload = lab.workload(
        R"({"kind": "raytrace", "cost_map": "m.csv", "image": [6, 6], "block": [3, 3], "total_flops": 100})");
    for (TaskId block = 0; block < 4; ++block)
        CHECK(workload.nominal_cost(block) == about(10.0 * static_cast<double>(block + 1)));
}

}  // namespace loadstone
