#include "sim/platform/traces/load_trace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"

namespace loadstone {
namespace {

double largest_of(const LoadTrace& trace) { return std::ranges::max(trace.samples, {}, &Step::value).value; }

/// One guess for all the files, or a quiet machine's percentages would pass for fractions.
double guess_full_scale(const std::vector<LoadTrace>& traces, const TraceSource& source) {
    double largest = 0;
    std::size_t count = 0;
    std::size_t far_above = 0;
    for (const LoadTrace& trace : traces) {
        if (trace.full_scale) continue;
        largest = std::max(largest, largest_of(trace));
        count += trace.samples.size();
        far_above += static_cast<std::size_t>(
            std::ranges::count_if(trace.samples, [](const Step& sample) { return sample.value > 150; }));
    }
    if (2 * far_above > count) {
        throw InputError(
            source.place(),
            fmt::format(
                R"(values up to {:.6g} are neither percentages nor fractions; set "column" to another, or "scale" to have them clamped)",
                largest));
    }
    // Measured fractions overshoot a little.
    const bool are_fractions = largest <= 1.1;
    source.warn(fmt::format(R"(the values go up to {:.6g}, so they are taken for {}; set "scale" to be sure)", largest,
                            are_fractions ? "fractions" : "percentages"));
    return are_fractions ? 1 : 100;
}

void convert_to_fractions(std::vector<LoadTrace>& traces, const TraceSource& source) {
    for (LoadTrace& trace : traces) {
        if (source["scale"].present()) {
            const double given = source["scale"].text() == "percent" ? 100 : 1;
            if (trace.full_scale == 100 && given == 1)
                source.warn(
                    R"(it says that its values are percentages, but they are read as fractions, as "scale" says)");
            trace.full_scale = given;
        }
        if (trace.meaning == Meaning::load_average) trace.full_scale = 1;
    }
    const bool is_known =
        std::ranges::all_of(traces, [](const LoadTrace& trace) { return trace.full_scale.has_value(); });
    const double guess = is_known ? 1 : guess_full_scale(traces, source);
    for (LoadTrace& trace : traces) {
        trace.full_scale = trace.full_scale.value_or(guess);
        for (Step& sample : trace.samples) sample.value /= *trace.full_scale;
    }
}

void warn_of_clamping(const std::vector<LoadTrace>& traces, const TraceSource& source) {
    std::size_t count = 0;
    std::size_t outside = 0;
    for (const LoadTrace& trace : traces) {
        const bool is_share = trace.meaning != Meaning::load_average;
        count += trace.samples.size();
        for (const Step& sample : trace.samples)
            outside += sample.value < -1e-9 || (is_share && sample.value > 1 + 1e-9) ? 1 : 0;
    }
    if (outside == 0) return;
    source.warn(fmt::format("{} of its {} values {} {}, and clamped", outside, count, outside == 1 ? "is" : "are",
                            traces.front().meaning == Meaning::load_average ? "negative" : "outside 0 to 100%"));
}

}  // namespace

std::vector<LoadTrace> read_load_traces(const TraceSource& source) {
    if (source["step"].present() && source["time_column"].present())
        source["step"].reject(R"(the times come from "step" or from "time_column"; keep one)");
    std::vector<LoadTrace> traces;
    const Value& named = source["file"];
    for (const std::filesystem::path& file : source.inputs.files_named(named.path(), named.place())) {
        std::string text = as_plain_text(source.inputs.read(file, named.place()));
        if (is_simgrid_profile(text, file, source)) {
            traces.push_back(trace_of_profile(text, file, source));
        } else {
            std::ranges::move(traces_of_table(std::move(text), file, source), std::back_inserter(traces));
        }
    }
    convert_to_fractions(traces, source);
    warn_of_clamping(traces, source);
    return traces;
}

}  // namespace loadstone
