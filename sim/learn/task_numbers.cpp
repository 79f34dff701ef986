#include "sim/learn/task_numbers.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace loadstone {

namespace {

void number_tasks(std::vector<MeasuredRun>& runs) {
    // Rows with no names are the same tasks only in tables of one length.
    std::map<std::pair<std::size_t, std::size_t>, std::unordered_map<std::string_view, std::uint32_t>> names;
    std::uint32_t name_count = 0;
    for (MeasuredRun& run : runs) {
        auto& numbers = names[{run.work, run.log.has_names ? 0 : run.log.jobs.size()}];
        run.name_numbers.clear();
        run.tasks.clear();
        for (const Job& job : run.log.jobs) {
            const auto [entry, is_new] = numbers.try_emplace(job.name, name_count);
            if (is_new) ++name_count;
            run.name_numbers.push_back(entry->second);
        }
    }
    std::unordered_map<std::uint64_t, std::uint32_t> repeats;
    for (MeasuredRun& run : runs) {
        std::vector<std::uint64_t> seen(name_count);
        for (std::size_t i = 0; i < run.log.jobs.size(); ++i) {
            const std::uint32_t name = run.name_numbers[i];
            std::uint32_t task = run.log.jobs[i].failed ? MeasuredRun::no_task : name;
            if (task == name && seen[name]++ > 0) {
                const auto next = static_cast<std::uint32_t>(name_count + repeats.size());
                task = repeats.try_emplace(seen[name] << 32U | name, next).first->second;
            }
            run.tasks.push_back(task);
        }
    }
}

/// Most of the tasks of each succeeded in the other.
bool share_most_tasks(const MeasuredRun& one, const MeasuredRun& other) {
    const std::unordered_set<std::uint32_t> own(one.tasks.begin(), one.tasks.end());
    const auto shared = std::ranges::count_if(
        other.tasks, [&](std::uint32_t task) { return task != MeasuredRun::no_task && own.contains(task); });
    return 2 * static_cast<std::size_t>(shared) > std::max(one.tasks.size(), other.tasks.size());
}

}  // namespace

void number_tasks_of_each_work(std::vector<MeasuredRun>& runs) {
    number_tasks(runs);
    RunList firsts;
    for (MeasuredRun& run : runs) {
        const auto same =
            std::ranges::find_if(firsts, [&](const MeasuredRun* first) { return share_most_tasks(*first, run); });
        run.work = static_cast<std::size_t>(same - firsts.begin());
        if (same == firsts.end()) firsts.push_back(&run);
    }
    if (firsts.size() > 1) number_tasks(runs);
}

}  // namespace loadstone
