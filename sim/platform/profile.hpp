#pragma once

#include <string_view>
#include <vector>

#include "sim/base/problem.hpp"
#include "sim/platform/step_curve.hpp"

namespace loadstone {

/// A SimGrid profile: dated values, which may repeat or be drawn at random.
struct Profile {
    /// A fixed number, or the distribution to draw one from.
    struct Variate {
        enum class Type { fixed, normal, exponential, uniform };
        Type type = Type::fixed;
        double first = 0;
        double second = 0;
    };
    struct Point {
        Variate date;
        Variate value;
    };

    std::vector<Point> points;
    bool dates_are_gaps = false;  ///< STOCHASTIC: each date counts from the point before
    bool loops = false;
    Seconds period = 0;      ///< PERIODICITY: the whole period
    Seconds loop_after = 0;  ///< LOOPAFTER: the delay after the last point
    /// A line has a negative PERIODICITY. It looks like "once", but SimGrid begins again at the last point.
    bool has_negative_period = false;

    [[nodiscard]] bool is_random() const;
};

/// `first_line` is where the text begins. `periodicity` is that of a `<trace>`, or 0.
Profile parse_profile(std::string_view text, const SourceLocation& first_line, Seconds periodicity = 0);

/// Appends the points of a profile that is not random, and returns when it would begin again.
Seconds fixed_pass(const Profile& profile, std::vector<Step>& steps);

/// The profile's values after `convert`, and `before_first` up to its first point.
CurveSource profile_curve(const Profile& profile, double before_first, std::function<double(double)> convert);

}  // namespace loadstone
