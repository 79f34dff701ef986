#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/platform/profile.hpp"
#include "sim/platform/traces/load_trace.hpp"
#include "sim/platform/traces/times.hpp"

namespace loadstone {
namespace {

/// Whether the first lines are all a time and a value of at most 1, with only space between.
bool begins_like_profile(std::string_view text) {
    constexpr std::size_t sampled = 4096;
    Seconds previous = 0;
    std::size_t points = 0;
    for (const std::string_view line :
         split(text.substr(0, text.size() > sampled ? text.rfind('\n', sampled) : sampled), '\n')) {
        const std::vector<std::string_view> words = split_words(line);
        if (words.empty() || words[0].starts_with('#') || words[0].starts_with('%')) continue;
        const Seconds time = parse_number(words[0]).value_or(-1);
        if (words.size() != 2 || time < previous || parse_number(words[1]).value_or(2) > 1) return false;
        previous = time;
        ++points;
    }
    return points > 0;
}

bool has_profile_keyword(std::string_view text) {
    return std::ranges::any_of(split_words("PERIODICITY LOOPAFTER STOCHASTIC"), [&](std::string_view word) {
        const std::size_t at = text.find(word);
        return at != std::string_view::npos && trim(text.substr(0, at).substr(text.rfind('\n', at) + 1)).empty();
    });
}

/// As NumPy writes it: `# time utilization`.
bool has_commented_meaning(std::string_view text) {
    const std::string_view first = trim(text).substr(0, trim(text).find('\n'));
    return first.starts_with('#') && split_words(first.substr(1)).size() == 2 && meaning_of(first);
}

}  // namespace

bool is_simgrid_profile(std::string_view text, const std::string& file, const TraceSource& source) {
    if (has_profile_keyword(text)) return true;
    const auto is_set = [&source](std::string_view key) { return source[key].present(); };
    if (std::ranges::any_of(split_words("column time_column step scale time_unit time_format"), is_set)) return false;
    const std::filesystem::path name = std::filesystem::path(file).filename();
    const bool is_named_so = lower_case(name.extension().string()) == ".profile";
    if (!is_named_so && (is_set("values") || !begins_like_profile(text) || has_commented_meaning(text))) return false;
    if (!is_named_so && !has_part(name.string(), "avail speed")) {
        throw InputError(
            {file},
            R"(this may be a SimGrid profile, of the share of the CPU that is free, or a table of the share in use; set "values" to availability or utilization)");
    }
    source.inputs.depend_on("a profile");
    return true;
}

LoadTrace trace_of_profile(std::string_view text, const std::string& file, const TraceSource& source) {
    const Profile profile = parse_profile(text, {file, {}, 1});
    if (profile.is_random())
        throw InputError({file}, "this profile is drawn at random; name it in the platform's XML, as a speed_file");
    if (const Value& values = source["values"]; values.present() && values.text() != name_of(Meaning::availability))
        values.reject(file + " is a SimGrid profile, which holds availability");
    for (const std::string_view key : {"step", "time_unit"}) {
        if (source[key].present())
            source[key].reject(file + " is a SimGrid profile, which has its own times in seconds");
    }
    LoadTrace trace{.file = file,
                    .meaning = Meaning::availability,
                    .full_scale = 1,
                    .source_of_values = "a SimGrid profile",
                    .source_of_times = "seconds"};
    trace.period = fixed_pass(profile, trace.samples);
    std::vector<Seconds> times(trace.samples.size());
    std::ranges::transform(trace.samples, times.begin(), &Step::time);
    trace.step = median_gap(times);
    if (profile.loops) return trace;
    trace.period = times.back() + trace.step;
    if (!source["repeat"].given() && times.size() > 1)
        source.warn(
            R"(this profile does not loop in SimGrid, but a trace repeats; set "repeat" to false to keep its last value)");
    return trace;
}

}  // namespace loadstone
