#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/problem.hpp"
#include "sim/platform/availability.hpp"

namespace loadstone {

/// What a load or failure source has for its hosts or links: one curve for all, or several to share out.
struct Curves {
    enum class Of { files, machines, failures };
    enum class Assign { by_name, in_order };
    struct Named {
        std::string name;
        CurveSource source;
    };

    explicit Curves(SourceLocation from) : place(std::move(from)) {}

    [[nodiscard]] bool is_one_for_all() const { return each.size() == 1 && origin != Of::failures && !assign; }

    SourceLocation place;  ///< Of the file or folder
    std::vector<Named> each{};
    Of origin = Of::files;
    std::optional<Assign> assign{};
};

/// A platform's hosts or cables.
struct Recipients {
    std::string noun;
    std::vector<std::string> names;   ///< Of all, in natural order
    std::vector<std::size_t> chosen;  ///< Those that the source acts on, in order
    bool are_named = false;           ///< By the user. If not, a curve that bears a name goes to any of that name.
};

/// The curve of each of the names, or null.
std::vector<const CurveSource*> share_out(const Curves& curves, const Recipients& recipients, Problems& warnings);

}  // namespace loadstone
