#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "sim/settings/inputs.hpp"
#include "sim/settings/parameter.hpp"
#include "sim/base/random.hpp"
#include "sim/base/units.hpp"
#include "sim/workload/task_tree.hpp"

namespace loadstone {

inline constexpr double most_tasks = 50'000'000;

struct Task {
    Flops flops = 0;
    Bytes input_bytes = 0;
    Bytes output_bytes = 0;
};

struct Extent {
    std::size_t width;
    std::size_t height;
};

/// Tasks that are the blocks of an image, row by row. In pixels.
struct Tiling {
    Extent image;
    Extent block;
};

/// An image with three bytes a pixel (red, green, blue), top row first.
struct Picture {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<std::uint8_t> rgb;
};

/// Parts of the input that tasks have in common, and that a worker can keep from one task to the next. Each belongs to
/// a run of consecutive tasks, and is counted in each one's `input_bytes`.
struct CommonInputs {
    std::size_t tasks_each = 1;
    std::vector<Bytes> bytes{};

    [[nodiscard]] std::size_t of(TaskId task) const { return task / tasks_each; }
};

/// A divisible load that is computed again and again. Item i of iteration k is task k·items + i.
struct Iterative {
    std::size_t items;
    std::vector<double> cost;  ///< Of n items, by rising power of n; the last is not 0 unless it is the only one
    Bytes input_bytes;         ///< For each item
    Bytes output_bytes;

    [[nodiscard]] Flops cost_of(double share) const;
};

/// Calls of one service. Request k is made at k·interval.
struct Requests {
    Seconds interval;
    Value offered_by;  ///< Hosts' names and patterns; null for all
    Value misreport;   ///< A factor for each name or pattern, or null
};

/// Independent tasks, or a tree of them, or requests; or the iterations of a divisible load, each whole as one task.
struct Workload {
    std::vector<Task> tasks;
    Bytes shared_bytes = 0;                    ///< Every task needs this, and a worker keeps it
    std::shared_ptr<const Picture> picture{};  ///< What the tasks render, if they do
    std::optional<Tiling> tiling{};
    CommonInputs common_inputs{};
    Flops merge_flops_per_byte = 0;  ///< What the master pays for each byte of a result that it uses
    std::shared_ptr<const TaskTree> tree{};
    Flops overhead_flops = 0;  ///< For managing each of a tree's tasks
    std::optional<Iterative> iterative{};
    std::optional<Requests> requests{};

    /// A divisible load has one for each item of each iteration.
    [[nodiscard]] std::size_t task_count() const { return tasks.size() * (iterative ? iterative->items : 1); }
    [[nodiscard]] Flops total_flops() const;
    [[nodiscard]] Flops largest_task() const;
    /// The most work in tasks that must follow one another; for a tree only.
    [[nodiscard]] Flops longest_chain() const;
    [[nodiscard]] Flops cost_mean() const { return total_flops() / static_cast<double>(tasks.size()); }
    /// Of all the tasks, not of a sample; exactly 0 if they are equal.
    [[nodiscard]] Flops cost_deviation() const;
};

/// Gives one trial's workload. One that is not random is made at the first call, and shared from then on.
using WorkloadSource = std::function<std::shared_ptr<const Workload>(StreamKey trial)>;

WorkloadSource same_in_every_trial(std::function<Workload()> make);

using WorkloadKinds = Registry<std::function<WorkloadSource(const Value& settings, Inputs& inputs)>>;

const WorkloadKinds& workload_kinds();

WorkloadKinds::Entry tasks_workload();
WorkloadKinds::Entry raytrace_workload();
WorkloadKinds::Entry matrix_workload();
WorkloadKinds::Entry tree_workload();
WorkloadKinds::Entry iterative_workload();
WorkloadKinds::Entry requests_workload();
ParameterType matrix_grid_shape();
/// Keys of a `requests` workload that a strategy may set too.
Parameter services_parameter();
Parameter misreport_parameter();
/// The hosts' names and patterns in the checked settings of a `requests` workload.
std::vector<Value> hosts_named_by_requests(const Value& settings);

}  // namespace loadstone
