#include "sim/platform/profile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "sim/base/text.hpp"

namespace loadstone {
namespace {

using Variate = Profile::Variate;

/// The words of one line of a profile, taken from the front.
class ProfileLine {
public:
    ProfileLine(std::string_view text, SourceLocation place) : words_(split_words(text)), place_(std::move(place)) {}

    [[noreturn]] void reject(std::string cause) const { throw InputError(place_, std::move(cause)); }

    bool take(std::initializer_list<std::string_view> spellings) {
        const bool found = next_ < words_.size() && std::ranges::count(spellings, words_[next_]) > 0;
        next_ += found ? 1 : 0;
        return found;
    }

    double number() {
        const double value = signed_number();
        if (value < 0) reject(in_quotes(words_[next_ - 1]) + " is negative");
        return value;
    }

    double signed_number() {
        if (next_ == words_.size()) reject("a number is missing: a line is a time and a value, with a space between");
        const std::string_view word = words_[next_++];
        const std::optional<double> number = parse_number(word);
        if (!number && word.find(',') != std::string_view::npos) {
            reject(in_quotes(word) + " has a comma; a profile has decimal points, and a space between time and value");
        }
        if (!number) reject(in_quotes(word) + " is not a number");
        return *number;
    }

    Variate variate() {
        if (take({"NORM", "NORMAL", "GAUSS", "GAUSSIAN"})) return {Variate::Type::normal, number(), number()};
        if (take({"UNIF", "UNIFORM"})) return {Variate::Type::uniform, number(), number()};
        if (take({"EXP", "EXPONENTIAL"})) {
            const double rate = number();
            if (rate == 0) reject("the rate of an exponential must be above 0");
            return {Variate::Type::exponential, rate};
        }
        take({"DET"});
        return {Variate::Type::fixed, number()};
    }

    void expect_end() const {
        if (next_ < words_.size() && !words_[next_].starts_with('#') && !words_[next_].starts_with('%')) {
            reject(fmt::format("{} follows the time and the value; remove it", in_quotes(words_[next_])));
        }
    }

private:
    std::vector<std::string_view> words_;
    std::size_t next_ = 0;
    SourceLocation place_;
};

void read_profile_line(ProfileLine line, Profile& profile) {
    if (line.take({"PERIODICITY"})) {
        const Seconds period = line.signed_number();
        profile.period = std::max(period, 0.0);
        profile.has_negative_period = period < 0;
        profile.loops = true;
    } else if (line.take({"LOOPAFTER"})) {
        profile.loop_after = line.number();
        profile.loops = true;
    } else if (line.take({"STOCHASTIC"})) {
        profile.dates_are_gaps = true;
        profile.loops = line.take({"LOOP"}) || profile.loops;
    } else {
        const Profile::Point point{line.variate(), line.variate()};
        if (!profile.dates_are_gaps && point.date.type != Variate::Type::fixed) {
            line.reject("a random time needs the line STOCHASTIC above it");
        }
        if (!profile.dates_are_gaps && !profile.points.empty() && point.date.first < profile.points.back().date.first) {
            line.reject(fmt::format("time {} comes after {}; sort the lines by time", point.date.first,
                                    profile.points.back().date.first));
        }
        profile.points.push_back(point);
    }
    line.expect_end();
}

double draw(const Variate& variate, RandomStream& random) {
    switch (variate.type) {
        case Variate::Type::normal: return std::max(0.0, random.normal(variate.first, variate.second));
        case Variate::Type::exponential: return random.exponential(1 / variate.first);
        case Variate::Type::uniform: return random.uniform(variate.first, variate.second);
        case Variate::Type::fixed: break;
    }
    return variate.first;
}

/// Appends one pass through the profile's points, and returns when the next pass begins.
Seconds draw_cycle(const Profile& profile, Seconds begin, const std::function<double(double)>& convert,
                   RandomStream& random, std::vector<Step>& steps) {
    Seconds time = begin;
    for (const Profile::Point& point : profile.points) {
        time = (profile.dates_are_gaps ? time : begin) + draw(point.date, random);
        steps.push_back({time, convert(draw(point.value, random))});
    }
    return profile.period > 0 ? begin + profile.period : time + profile.loop_after;
}

}  // namespace

Profile parse_profile(std::string_view text, const SourceLocation& first_line, Seconds periodicity) {
    Profile profile;
    profile.loops = periodicity > 0;
    profile.period = std::max(periodicity, 0.0);
    SourceLocation place = first_line;
    for (const std::string_view written : split(text, '\n')) {
        const std::string_view line = trim(written);
        if (!line.empty() && !line.starts_with('#') && !line.starts_with('%'))
            read_profile_line({line, place}, profile);
        ++place.line;
    }
    if (profile.points.empty()) throw InputError(first_line, "the profile has no points: lines of a time and a value");
    if (profile.period > 0 && (profile.dates_are_gaps || profile.loop_after > 0)) {
        throw InputError(first_line, "a periodicity goes with neither STOCHASTIC nor LOOPAFTER; keep only LOOPAFTER");
    }
    if (const Seconds last = profile.points.back().date.first; profile.period > 0 && profile.period < last) {
        throw InputError(first_line,
                         fmt::format("the periodicity, {}, ends before the last point, at {}", profile.period, last));
    }
    const bool takes_time = profile.period > 0 || profile.loop_after > 0 ||
                            std::ranges::any_of(profile.points, [](const Profile::Point& point) {
                                return point.date.first > 0 || point.date.second > 0;
                            });
    profile.loops = profile.loops && takes_time;
    return profile;
}

bool Profile::is_random() const {
    return std::ranges::any_of(points, [](const Point& point) {
        return point.date.type != Variate::Type::fixed || point.value.type != Variate::Type::fixed;
    });
}

Seconds fixed_pass(const Profile& profile, std::vector<Step>& steps) {
    RandomStream unused{StreamKey()};
    return draw_cycle(profile, 0, std::identity(), unused, steps);
}

CurveSource profile_curve(const Profile& profile, double before_first, std::function<double(double)> convert) {
    if (profile.is_random()) {
        const auto draw_pass = [shared = std::make_shared<const Profile>(profile), convert = std::move(convert)](
                                   Seconds begin, RandomStream& random, std::vector<Step>& steps) {
            const Seconds next = draw_cycle(*shared, begin, convert, random, steps);
            if (shared->loops) return next;
            return never;
        };
        return drawn_in_cycles(draw_pass, before_first);
    }
    std::vector<Step> steps;
    const Seconds period = fixed_pass(profile, steps);
    for (Step& step : steps) step.value = convert(step.value);
    return same_for_all(StepCurve(steps, before_first, profile.loops ? period : 0));
}

}  // namespace loadstone
