#include "sim/report/trace_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/report/phrases.hpp"
#include "sim/report/text_table.hpp"

namespace loadstone {
namespace {

struct TraceFigures {
    double mean = 0;
    double least = never;
    double most = -never;
    Seconds shortest_gap = never;
    Seconds longest_gap = 0;
};

TraceFigures figures_of(const LoadTrace& trace) {
    TraceFigures figures;
    const Step* previous = nullptr;
    for (const Step& sample : trace.samples) {
        figures.mean += sample.value;
        figures.least = std::min(figures.least, sample.value);
        figures.most = std::max(figures.most, sample.value);
        if (previous != nullptr) {
            figures.shortest_gap = std::min(figures.shortest_gap, sample.time - previous->time);
            figures.longest_gap = std::max(figures.longest_gap, sample.time - previous->time);
        }
        previous = &sample;
    }
    figures.mean /= static_cast<double>(trace.samples.size());
    return figures;
}

/// Each column is the mean over its share of `length`, from 0 to `top`.
std::string sparkline(const std::vector<Step>& steps, Seconds length, double top, std::size_t columns) {
    constexpr std::array<std::string_view, 8> bars{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    Availability curve;
    curve.multiply(std::make_shared<StepCurve>(steps, 1));
    const Seconds width = length / static_cast<double>(columns);
    std::string line;
    for (std::size_t column = 0; column < columns; ++column) {
        const Seconds begin = static_cast<double>(column) * width;
        const double level = top > 0 ? curve.mean(begin, begin + width) / top * bars.size() : 0;
        line += bars[level > 0 ? static_cast<std::size_t>(std::min(level, bars.size() - 1.0)) : 0];
    }
    return line;
}

std::string long_time(Seconds time) {
    if (time >= 2 * 86400) return fmt::format("{:.1f} days", time / 86400);
    return time >= 2 * 3600 ? fmt::format("{:.1f} h", time / 3600) : seconds_text(time);
}

std::string load_text(const LoadTrace& trace, double value) {
    return trace.meaning == Meaning::load_average ? fmt::format("{:.2f}", value) : percent(value);
}

double top_of(const LoadTrace& trace, const TraceFigures& figures) {
    return trace.meaning == Meaning::load_average ? figures.most : 1;
}

std::string trace_name(const LoadTrace& trace) {
    return trace.machine.empty() ? trace.file : trace.file + ": " + trace.machine;
}

std::string fact_line(std::string_view name, const std::string& text) {
    return fmt::format("  {:<9} {}\n", name, printable(text));
}

std::string in_full(const LoadTrace& trace) {
    constexpr std::array<std::string_view, 3> meanings{
        "the share of the CPU in use", "the share of the CPU that is free", "the processes that want a CPU"};
    const TraceFigures figures = figures_of(trace);
    const std::string_view scale = trace.full_scale == 100 ? ", in percent" : ", as a fraction";
    std::string samples = std::to_string(trace.samples.size());
    if (trace.samples.size() > 1) samples += fmt::format(", {} apart", seconds_text(trace.step));
    if (trace.samples.size() > 1 && seconds_text(figures.shortest_gap) != seconds_text(figures.longest_gap))
        samples +=
            fmt::format(" (from {} to {})", seconds_text(figures.shortest_gap), seconds_text(figures.longest_gap));
    if (trace.period > 0) samples += ", for " + long_time(trace.period);
    const double top = top_of(trace, figures);
    return printable(trace_name(trace)) + '\n' +
           fact_line("values",
                     fmt::format("{}: {}{}", name_of(trace.meaning), meanings[static_cast<std::size_t>(trace.meaning)],
                                 trace.meaning == Meaning::load_average ? "" : scale)) +
           fact_line("from", trace.source_of_values) + fact_line("times", trace.source_of_times) +
           fact_line("samples", samples) +
           fact_line("mean", fmt::format("{}, from {} to {}", load_text(trace, figures.mean),
                                         load_text(trace, figures.least), load_text(trace, figures.most))) +
           fact_line(
               fmt::format("0–{}", top == 1 && trace.meaning != Meaning::load_average ? "100%" : load_text(trace, top)),
               sparkline(trace.samples, trace.period, top, 64));
}

/// How many machines are down, over time.
std::vector<Step> machines_down(const FailureTrace& trace) {
    std::vector<Step> changes{{0, 0}};
    for (const FailureTrace::Machine& machine : trace.machines) {
        double before = 1;
        for (const Step& state : machine.states)
            changes.push_back({state.time, std::exchange(before, state.value) - state.value});
    }
    std::ranges::stable_sort(changes, {}, &Step::time);
    for (std::size_t i = 1; i < changes.size(); ++i) changes[i].value += changes[i - 1].value;
    return changes;
}

/// Of all the machines together, up to the last event.
Seconds time_down(const FailureTrace& trace) {
    const std::vector<Step> down = machines_down(trace);
    Seconds sum = 0;
    for (std::size_t i = 0; i < down.size(); ++i)
        sum += down[i].value * ((i + 1 < down.size() ? down[i + 1].time : trace.last_event) - down[i].time);
    return sum;
}

}  // namespace

std::string load_traces_text(const std::vector<LoadTrace>& traces) {
    if (traces.size() == 1) return in_full(traces.front());
    constexpr auto right = TextTable::Align::right;
    TextTable table({{"trace"}, {"values"}, {"samples", right}, {"step", right}, {"mean", right}, {"course"}});
    for (const LoadTrace& trace : traces) {
        const TraceFigures figures = figures_of(trace);
        table.add_row(
            {shortened(trace.machine.empty() ? std::filesystem::path(trace.file).filename().string() : trace.machine,
                       40),
             std::string(name_of(trace.meaning)), std::to_string(trace.samples.size()), seconds_text(trace.step),
             load_text(trace, figures.mean), sparkline(trace.samples, trace.period, top_of(trace, figures), 24)});
    }
    return table.text();
}

Value load_trace_facts(const LoadTrace& trace) {
    const TraceFigures figures = figures_of(trace);
    return Value::object_of({{"file", Value::of_text(trace.file)},
                             {"machine", trace.machine.empty() ? Value() : Value::of_text(trace.machine)},
                             {"samples", Value::of_count(trace.samples.size())},
                             {"step", trace.step > 0 ? Value::of_number(trace.step) : Value()},
                             {"values", Value::of_text(std::string(name_of(trace.meaning)))},
                             {"mean", Value::of_number(figures.mean)},
                             {"min", Value::of_number(figures.least)},
                             {"max", Value::of_number(figures.most)},
                             {"period", Value::of_number(trace.period)}});
}

std::string failure_trace_text(const FailureTrace& trace, const std::string& file) {
    std::vector<std::string> names;
    names.reserve(trace.machines.size());
    for (const FailureTrace::Machine& machine : trace.machines) names.push_back(shortened(machine.name, 24));
    const std::vector<Step> down = machines_down(trace);
    const double most = std::ranges::max(down, {}, &Step::value).value;
    return printable(file) + '\n' + fact_line("values", "failures: when machines go down and come up") +
           fact_line("times", trace.source_of_times) +
           fact_line("events", fmt::format("{}, the last at {}", trace.events, long_time(trace.last_event))) +
           fact_line("machines", fmt::format("{}: {}", names.size(), join_first(names, 3))) +
           fact_line("down", long_time(time_down(trace)) + " in all, up to the last event") +
           fact_line(fmt::format("0–{:.0f}", most), sparkline(down, trace.last_event, most, 64));
}

Value failure_trace_facts(const FailureTrace& trace, const std::string& file) {
    return Value::object_of({{"file", Value::of_text(file)},
                             {"values", Value::of_text("failures")},
                             {"events", Value::of_count(trace.events)},
                             {"machines", Value::of_count(trace.machines.size())},
                             {"last_event", Value::of_number(trace.last_event)},
                             {"down", Value::of_number(time_down(trace))}});
}

}  // namespace loadstone
