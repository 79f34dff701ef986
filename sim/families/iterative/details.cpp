#include "sim/families/iterative/details.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/base/text.hpp"
#include "sim/families/iterative/family.hpp"
#include "sim/runner/record.hpp"
#include "sim/runner/wire.hpp"
#include "sim/settings/json.hpp"
#include "sim/study/figure.hpp"
#include "sim/tables/csv.hpp"

namespace loadstone {

namespace {

std::string iteration_json(const IterationResult& iteration, const std::vector<WorkerResult>& workers) {
    std::vector<std::string> shares;
    std::vector<std::string> finishes;
    for (std::size_t worker = 0; worker < workers.size(); ++worker) {
        const IterationResult::Share& share = iteration.shares[worker];
        const std::string name = json_text(workers[worker].name);
        shares.push_back(fmt::format("{}:{}", name, share.items));
        if (share.items > 0) finishes.push_back(fmt::format("{}:{}", name, json_number(share.finish)));
    }
    return fmt::format(R"({{"time":{},"predicted":{},"shares":{{{}}},"finishes":{{{}}}}})", json_number(iteration.time),
                       json_number(iteration.predicted.value_or(NAN)), join(shares, ","), join(finishes, ","));
}

/// For each of the figure's iterations; NaN for one that did not end.
template <class Of>
std::vector<double> of_iterations(const Value& figure, const Result& result, Of of) {
    const std::vector<IterationResult> iterations = iterations_of(result);
    const std::vector<Value>& range = figure["iterations"].items();
    const std::size_t end = range.empty() ? std::max<std::size_t>(iterations.size(), 1) : range[1].count() + 1;
    std::vector<double> values;
    for (std::size_t number = range.empty() ? 0 : range[0].count(); number < end; ++number)
        values.push_back(number < iterations.size() ? of(iterations[number]) : NAN);
    return values;
}

std::vector<double> iteration_times(const Value& figure, const Result& result) {
    return of_iterations(figure, result, [](const IterationResult& each) { return each.time; });
}

std::vector<double> iteration_spreads(const Value& figure, const Result& result) {
    return of_iterations(figure, result, [](const IterationResult& each) { return each.spread(); });
}

std::vector<double> iteration_errors(const Value& figure, const Result& result) {
    return of_iterations(figure, result, [](const IterationResult& each) {
        return std::abs(each.predicted.value_or(NAN) / each.time - 1);
    });
}

std::vector<double> iteration_items(const Value& figure, const Result& result) {
    return of_iterations(figure, result, [&](const IterationResult& each) {
        const std::vector<double> items =
            of_workers(figure, result, [&each](std::size_t worker) { return each.shares[worker].items; });
        return std::accumulate(items.begin(), items.end(), 0.0);
    });
}

}  // namespace

std::string pack_iterations(const Timeline& timeline, const RunEnvironment& environment) {
    std::string bytes;
    each_iteration(timeline, environment, [&bytes](std::size_t, const IterationResult& each) {
        bytes += wire::pack(each.time, each.predicted, each.shares);
    });
    return bytes;
}

std::vector<IterationResult> iterations_of(const Result& result) {
    std::vector<IterationResult> iterations;
    if (result.family_details.family != iterative_family_name) return iterations;
    for (std::string_view bytes = result.family_details.bytes; !bytes.empty();) {
        IterationResult& each = iterations.emplace_back();
        wire::take(bytes, each.time);
        wire::take(bytes, each.predicted);
        wire::take(bytes, each.shares);
    }
    return iterations;
}

std::string iterations_json(const Record& record) {
    std::vector<std::string> items;
    for (const IterationResult& iteration : iterations_of(record.result))
        items.push_back(iteration_json(iteration, record.result.workers));
    return fmt::format(R"("iterations":[{}])", join(items, ","));
}

std::string iterations_csv(const Record& record) {
    const Result& result = record.result;
    const std::vector<IterationResult> iterations = iterations_of(result);
    std::string csv = "iteration,time,predicted,worker,items,finish\n";
    for (std::size_t number = 0; number < iterations.size(); ++number) {
        const IterationResult& iteration = iterations[number];
        for (std::size_t worker = 0; worker < result.workers.size(); ++worker) {
            const IterationResult::Share& share = iteration.shares[worker];
            CsvRow row;
            row.number(number).number(iteration.time).number(iteration.predicted).text(result.workers[worker].name);
            csv += row.number(share.items).number(share.items > 0 ? std::optional(share.finish) : std::nullopt).line();
        }
    }
    return csv;
}

std::vector<StudyField> iteration_fields() {
    return {{"iteration_time", iteration_times},
            {"iteration_spread", iteration_spreads},
            {"iteration_error", iteration_errors},
            {"iteration_items", iteration_items}};
}

Parameter iterations_study_key() {
    return {"iterations", shape::tuple({shape::whole(0, 1e6), shape::whole(0, 1e6)}), no_default,
            "The first and the last, from 0, for a field of iterations."};
}

}  // namespace loadstone
